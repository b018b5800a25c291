from grader.course import lesson

LESSON = lesson(
    __name__,
    "Busca em documentos",
    ["trechos_do_pdf", "buscar_trechos", "criar_consulta", "citacao_confere", "medir_recall"],
)
