from grader.course import lesson

LESSON = lesson(
    __name__,
    "Testes e rastros",
    ["test_reembolso", "test_travas", "contar_acertos", "rastrear_ferramentas"],
)
