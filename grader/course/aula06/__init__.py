from grader.course import lesson

LESSON = lesson(
    __name__,
    "O ciclo automático",
    ["agente_de_bolso", "perguntar_ao_agente", "ampliar_agente", "responder_com_limite"],
)
