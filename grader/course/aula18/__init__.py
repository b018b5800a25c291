from grader.course import lesson

LESSON = lesson(
    __name__,
    "Mais de um agente",
    [
        "agente_como_ferramenta",
        "especialista_com_freio",
        "custo_da_equipe",
        "encaminhar_mensagem",
        "escrever_com_revisao",
    ],
)
