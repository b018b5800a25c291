from grader.course import lesson

LESSON = lesson(
    __name__,
    "Contexto e memória",
    ["conversar_em_disco", "ferramentas_de_memoria", "aparar_historico", "escolher_ferramentas"],
)
