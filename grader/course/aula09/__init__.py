from grader.course import lesson

LESSON = lesson(
    __name__, "Segurança", ["agente_estreito", "agente_com_lista", "agente_com_aprovacao"]
)
