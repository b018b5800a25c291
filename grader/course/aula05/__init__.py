from grader.course import lesson

LESSON = lesson(__name__, "O loop do zero", ["ler_chamada", "atender_chamada", "responder"])
