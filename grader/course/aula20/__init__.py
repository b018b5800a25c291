from grader.course import lesson

LESSON = lesson(
    __name__,
    "No ar",
    [
        "identificar_usuario",
        "rota_de_conversa",
        "eventos_da_resposta",
        "receber_aviso",
        "rota_de_aprovacao",
    ],
)
