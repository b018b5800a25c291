from grader.course import lesson

LESSON = lesson(
    __name__,
    "Erros e permissões",
    ["explicar_falha", "fetch_url", "async_fetch", "get_tools_for_user", "ler_arquivo_seguro"],
)
