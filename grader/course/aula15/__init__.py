from grader.course import lesson

LESSON = lesson(
    __name__,
    "Perguntas ao banco",
    ["descrever_tabelas", "abrir_protegido", "dar_prazo", "criar_consultar"],
)
