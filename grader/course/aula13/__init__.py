from grader.course import lesson

LESSON = lesson(
    __name__,
    "Projeto final",
    ["buscar_produtos", "rastrear_pedido", "reembolsar_pedido", "criar_assistente"],
)
