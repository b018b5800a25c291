"""The class list, as SIGAA, Moodle or Canvas export it, or as the teacher typed it."""

import re
from pathlib import Path

from grader.classroom.reading.names import comparable, given_name_first, plain_id, printable
from grader.classroom.reading.sheet import is_canvas, is_nobodys
from grader.classroom.reading.students import Student
from grader.classroom.reading.tables import Table, read_table_or_workbook
from grader.errors import CourseError

# Titles as `comparable` spells them, the surest first.
_PEOPLE = ("aluno", "aluno a", "alunos", "aluna", "discente", "estudante")
_OF_THE_STUDENT = tuple(f"{link} {each}" for each in _PEOPLE for link in ("do", "do a"))
_WHOLE_NAME = (
    *("nome completo", "full name", "student", "student name"),
    *(f"nome {each}" for each in (*_OF_THE_STUDENT, *_PEOPLE)),
)
_GIVEN_NAME = ("nome", "name", "first name", "firstname", "primeiro nome")
_SURNAME = ("sobrenome", "surname", "last name", "lastname", "ultimo nome")
_ENROLMENT = (
    "matricula",
    *(f"matricula {each}" for each in _OF_THE_STUDENT),
    *(f"{n}{link} matricula" for n in ("numero", "no", "n") for link in ("", " de", " da")),
    *("matr", "mat", "ra", "r a", "registro academico", "prontuario", "dre"),
    *("no usp", "n usp", "numero usp", "nusp"),
    *("numero de identificacao", "id number", "sis user id", "sis login id"),
    *("identificacao de usuario", "username"),
)
# What keeps a number as text in Excel, and what a column of decimals adds to a long one.
_DRESSING = re.compile(r"""^'|^="|"$|(?<=\d{5})(\.0|[.,]00)$""")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


def read_roster(path: Path) -> list[Student]:
    """In the list's order. Each has a `name` and an `enrolment`, which no other has."""
    table = read_table_or_workbook(path, _is_header)
    if not table:
        raise CourseError(
            f"Não achei em {path} uma linha de títulos com as colunas Nome e Matrícula. Dê esses "
            "títulos às colunas que trazem o nome e a matrícula de cada aluno."
        )
    names, enrolments = _name_columns(table), _enrolment_column(table, path)
    # Canvas numbers a student once for good, and puts that number in the names of the files.
    canvas = table.columns("id") if is_canvas(list(map(comparable, table.header))) else []
    canvas = canvas if table.columns("sis user id", "sis login id") else []
    students: dict[str, tuple[int, Student]] = {}
    for row, (line, cells) in enumerate(zip(table.lines, table.rows, strict=True)):
        name = given_name_first(called := printable(" ".join(cells[at] for at in names)))
        enrolment = _DRESSING.sub("", printable(cells[enrolments]))
        # The titles may come again on another page.
        if is_nobodys(name, enrolment) or _is_header([comparable(name), comparable(enrolment)]):
            continue
        if not re.search(r"\d", enrolment):  # Otherwise, what is left over is only a remark.
            table.refuse_shifted(path, row)
        if trouble := _trouble(name, enrolment):
            raise CourseError(f"{path}, linha {line}: {trouble}")
        number = cells[canvas[0]].strip() if canvas else ""
        student = Student(name, "canvas" if number else None, number, (enrolment,), "", called)
        first, known = students.setdefault(plain_id(enrolment), (line, student))
        if comparable(known.name) != comparable(name):
            raise CourseError(
                f"{path}, linhas {first} e {line}: {known.name} e {name} têm a mesma matrícula, "
                f"{enrolment}. Corrija uma delas."
            )
    if not students:
        raise CourseError(f"{path} não tem nenhum aluno abaixo dos títulos.")
    return [student for _, student in students.values()]


def _is_header(titles: list[str]) -> bool:
    named = not {*_WHOLE_NAME, *_GIVEN_NAME, *_PEOPLE}.isdisjoint(titles)
    return named and not set(_ENROLMENT).isdisjoint(titles)


def _name_columns(table: Table) -> list[int]:
    given = table.columns(*_GIVEN_NAME)[:1]
    parts = given and given + table.columns(*_SURNAME)[:1]
    return table.columns(*_WHOLE_NAME)[:1] or parts or table.columns(*_PEOPLE)[:1]


def _enrolment_column(table: Table, path: Path) -> int:
    """Moodle and Canvas export columns that the school never fills in."""
    columns = table.columns(*_ENROLMENT)
    at = next((at for at in columns if any(row[at].strip() for row in table.rows)), columns[0])
    twins = table.columns(comparable(table.header[at]))
    if any(row[twin] != row[at] for twin in twins for row in table.rows):
        raise CourseError(f"{path} tem mais de uma coluna “{table.header[at]}”. Deixe só uma.")
    return at


def _trouble(name: str, enrolment: str) -> str:
    if not plain_id(enrolment):
        return f"falta a matrícula de “{name}”. Preencha-a ou, se não é um aluno, apague a linha."
    if not re.search(r"[^\W\d_]", name):
        return f"falta o nome de “{enrolment}”. Preencha-o ou, se não é um aluno, apague a linha."
    if _ROUNDED.fullmatch(enrolment):
        return (
            f"o Excel arredondou a matrícula de {name} para {enrolment}. Baixe a lista de novo e "
            "use-a sem salvar pelo Excel, ou salve-a como .xlsx."
        )
    return ""
