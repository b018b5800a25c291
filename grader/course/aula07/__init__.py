from grader.course import lesson

LESSON = lesson(
    __name__, "Async", ["perguntar_sem_travar", "buscar_endereco", "perguntar_em_paralelo"]
)
