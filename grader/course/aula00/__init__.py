from grader.course import lesson

LESSON = lesson(__name__, "Comece aqui", ["calcular_troco", "limpar_cep"])
