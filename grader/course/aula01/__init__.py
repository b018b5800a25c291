from grader.course import lesson

LESSON = lesson(
    __name__,
    "O problema do LLM puro",
    ["contar_letra", "buscar_nos_arquivos", "atender_pedido", "o_que_falta"],
)
