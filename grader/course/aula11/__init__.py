from grader.course import lesson

LESSON = lesson(
    __name__,
    "MCP",
    ["servidor_do_caixa", "chamar_no_servidor", "servidor_do_crediario", "perguntar_via_mcp"],
)
