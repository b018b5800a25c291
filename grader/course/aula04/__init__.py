from grader.course import lesson

LESSON = lesson(__name__, "O ciclo manual", ["executar_pedido", "montar_conversa", "ciclo_manual"])
