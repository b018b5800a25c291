from grader.course import lesson

LESSON = lesson(
    __name__,
    "APIs de verdade",
    [
        "ferramenta_de_estoque",
        "listar_tudo",
        "obter_com_paciencia",
        "estornar_uma_vez",
        "resumir_entrega",
    ],
)
