from grader.course import lesson

LESSON = lesson(
    __name__, "Estado e saída", ["Pizza", "atender_cliente", "transmitir", "custo_da_conversa"]
)
