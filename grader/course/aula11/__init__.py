from grader.course import lesson

LESSON = lesson(
    __name__,
    "MCP",
    [
        "servidor_do_caixa",
        "chamar_no_servidor",
        "servidor_do_crediario",
        "servidor_de_manuais",
        "ponte_para_langchain",
        "perguntar_via_mcp",
    ],
)
