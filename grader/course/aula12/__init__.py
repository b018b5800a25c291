from grader.course import lesson

LESSON = lesson(
    __name__,
    "Avaliação",
    ["escolha_certa", "calcular_placar", "perguntas_necessarias", "meus_casos"],
)
