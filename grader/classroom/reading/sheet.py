"""The teacher's own Moodle or Canvas sheet: who is in it, and where the grades go."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from grader.classroom.reading.names import comparable, given_name_first, printable
from grader.classroom.reading.students import Lms, Student
from grader.classroom.reading.tables import Table, read_table
from grader.errors import CourseError

# Titles as `comparable` spells them.
_MOODLE_NUMBER = ("identifier", "identificador")
_MOODLE_IDS = (
    "matricula",
    "numero de identificacao",
    "id number",
    "identificacao de usuario",
    "username",
)
_GROUP = ("group", "grupo")
_CANVAS_NAME = ("student", "aluno", "estudante")
_CANVAS_IDS = ("sis user id", "sis login id")
_CANVAS_MAXIMUM = ("points possible", "pontos possiveis")
_CANVAS_TEST_STUDENT = ("test student", "aluno de teste", "testar aluno")
_CANVAS_OTHER = re.compile(
    r"(sis|integration|root|secondary) .*|section|secao|notes|(.* )?id|.* name|(first|last)name"
    r"|student|aluno|estudante|group|grupo|"
)
_CANVAS_ASSIGNMENT = re.compile(r"\(\d+\)\s*$")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_TOTAL = re.compile(r"(total|media|gerado em|emitido em)\b.*")


@dataclass(frozen=True)
class Row:
    # Its position in the table.
    at: int
    student: Student
    maximum: float
    # What Moodle says of the student's submission.
    status: str = ""

    @property
    def late(self) -> bool:
        # "Enviado para avaliação - 2 dias atrasado". Who sent nothing has "Tarefa está atrasada".
        return not {"late", "atrasado"}.isdisjoint(comparable(self.status).split())

    @property
    def sent(self) -> bool:
        return comparable(self.status).startswith(("submitted", "enviado"))


@dataclass(frozen=True)
class Sheet:
    lms: Lms
    table: Table
    rows: list[Row]
    grade_column: int
    comment_column: int | None
    # The delimiter and the decimal mark that the LMS expects back.
    delimiter: str
    mark: str

    @property
    def students(self) -> list[Student]:
        return [row.student for row in self.rows]

    @property
    def left_out_columns(self) -> list[int]:
        """Canvas would take the groups that the teacher added for a new assignment."""
        return self.table.columns(*_GROUP) if self.lms == "canvas" else []

    def entry(self, row: Row) -> str:
        """What the teacher has in the grade's place, if anything."""
        text = self.table.rows[row.at][self.grade_column].strip()
        return "" if text == "-" else text


class NotASheet(CourseError):
    pass


class WhichColumn(CourseError):
    def __init__(self, trouble: str, names: str) -> None:
        self.trouble, self.names = trouble, names
        super().__init__(self.asking("com --coluna"))

    def asking(self, how: str) -> str:
        return (
            f"{self.trouble}Diga {how} o nome inteiro da tarefa a preencher. A planilha tem: "
            f"{self.names}."
        )


def read_sheet(path: Path, column: str = "") -> Sheet:
    table = read_table(path, lambda titles: _is_moodles(titles) or is_canvas(titles))
    if not table:
        raise NotASheet(
            f"{path} não parece uma planilha do Moodle (com a coluna Identificador) nem do Canvas "
            "(com Student e ID). Baixe-a de novo, em CSV."
        )
    for at in range(len(table.rows)):
        table.refuse_shifted(path, at)
    sheet = (_moodle if table.columns(*_MOODLE_NUMBER) else _canvas)(table, column)
    _refuse_damaged(path, sheet)
    if not sheet.rows:
        raise CourseError(f"{path} não tem nenhum aluno com número. Baixe-a de novo.")
    return sheet


def _refuse_damaged(path: Path, sheet: Sheet) -> None:
    """The LMS goes by the number alone: with a wrong one, a grade is lost or goes to another."""
    table, students = sheet.table, {row.at: row.student for row in sheet.rows}
    number = table.columns(*_MOODLE_NUMBER, "id")[0]
    names = _name_columns(table)
    known: dict[str, tuple[int, Student]] = {}
    for at, (line, cells) in enumerate(zip(table.lines, table.rows, strict=True)):
        name, text = " ".join(_values(cells, names)), printable(cells[number])
        if student := students.get(at):
            first, other = known.setdefault(student.number, (line, student))
            if other != student:
                raise CourseError(
                    f"{path}, linhas {first} e {line}: {other.name} e {student.name} têm o mesmo "
                    f"{table.header[number]}, {text}. Baixe a planilha de novo."
                )
        elif not (is_nobodys(name, text) or cells == table.header or cells in _maximums(table)):
            raise CourseError(
                f"{path}, linha {line}: não entendi o {table.header[number]} “{text}”"
                f"{name and f' de {name}'}. Baixe a planilha de novo ou, se não é um aluno, apague "
                "a linha."
            )


def is_nobodys(name: str, number: str) -> bool:
    """A total, or one of the rows that Canvas adds."""
    both = [comparable(name), comparable(number)]
    added = both[0] in (*_CANVAS_MAXIMUM, *_CANVAS_TEST_STUDENT)
    return added or not any(both) or any(map(_TOTAL.fullmatch, both))


def _name_columns(table: Table) -> list[int]:
    whole = table.columns("full name", "nome completo", *_CANVAS_NAME)[:1]
    return whole or table.columns("firstname", "first name", "lastname", "last name")


def _maximums(table: Table) -> list[list[str]]:
    """Canvas's row of them. In another language, it has numbers, and comes before any id."""
    if table.columns(*_MOODLE_NUMBER):
        return []
    names, ids = _name_columns(table), table.columns("id", "section", *_CANVAS_IDS)
    named = [(" ".join(_values(cells, names)), cells) for cells in table.rows]
    opening = takewhile(lambda row: "," not in row[0] and not _values(row[1], ids), named)
    numbered = [cells for _, cells in opening if any(map(number_in, cells))]
    return [cells for name, cells in named if comparable(name) in _CANVAS_MAXIMUM] or numbered[:1]


def _is_moodles(titles: list[str]) -> bool:
    return any(title in _MOODLE_NUMBER for title in titles)


def is_canvas(titles: list[str]) -> bool:
    return "id" in titles and any(
        title in (*_CANVAS_NAME, "lastname", "last name") for title in titles
    )


def _values(cells: list[str], columns: Sequence[int]) -> tuple[str, ...]:
    return tuple(value for at in columns if (value := printable(cells[at])))


def _moodle(table: Table, column: str) -> Sheet:
    grades, maximums = table.columns("grade", "nota"), table.columns("maximum grade", "nota maxima")
    if not grades or not maximums:
        raise CourseError(
            "Falta à planilha do Moodle a coluna Nota ou a coluna Nota máxima. A tarefa precisa "
            "valer pontos, e não uma escala."
        )
    grade, maximum = _only(table, grades, column), maximums[0]
    number, ids = table.columns(*_MOODLE_NUMBER)[0], table.columns(*_MOODLE_IDS)
    name, group = _name_columns(table), table.columns(*_GROUP)
    status = table.columns("status", "estado", "situacao")
    rows = [
        Row(
            at,
            Student(
                " ".join(_values(cells, name)) or f"Participante {found[1]}",
                "moodle",
                found[1],
                _values(cells, ids),
                "".join(_values(cells, group[:1])),
            ),
            _maximum(cells[maximum]),
            " ".join(_values(cells, status)),
        )
        for at, cells in enumerate(table.rows)
        if (found := re.fullmatch(r"\D*(\d+)\s*", cells[number]))
    ]
    numbers = [table.rows[row.at][at] for row in rows for at in (maximum, grade)]
    mark = _mark(numbers, "," if table.columns("identificador") else ".")
    comments = table.columns("feedback comments", "comentarios de feedback")
    # Whatever Excel made of it, Moodle's upload form starts out expecting commas.
    return Sheet("moodle", table, rows, grade, next(iter(comments), None), ",", mark)


def _canvas(table: Table, column: str) -> Sheet:
    number, ids = table.columns("id")[0], table.columns(*_CANVAS_IDS)
    name = _name_columns(table)
    nobodys = [cells for cells in table.rows if not cells[number].strip()]
    assignments = [at for at, title in enumerate(table.header) if _CANVAS_ASSIGNMENT.search(title)]
    # A column that she added has no number yet. Totals are marked "(read only)".
    added = [
        at
        for at, title in enumerate(table.header)
        if at not in assignments and not _CANVAS_OTHER.fullmatch(comparable(title))
        if not any(cells[at].strip().startswith("(") for cells in nobodys)
    ]
    grade = _only(table, assignments + added if column else assignments or added, column)
    points = [cells[grade] for cells in _maximums(table)]
    maximum = _maximum(points[0]) if points else 10
    group = table.columns(*_GROUP)[:1]
    rows = [
        Row(
            at,
            Student(
                given_name_first(called),
                "canvas",
                found[1],
                _values(cells, ids),
                "".join(_values(cells, group)),
                called,
            ),
            maximum,
        )
        for at, cells in enumerate(table.rows)
        if (found := re.fullmatch(r"\s*(\d+)([.,]0{1,2})?\s*", cells[number]))
        if comparable(called := " ".join(_values(cells, name))) not in _CANVAS_TEST_STUDENT
    ]
    numbers = points + [table.rows[row.at][grade] for row in rows]
    mark = _mark(numbers, "," if table.delimiter == ";" else ".")
    return Sheet("canvas", table, rows, grade, None, table.delimiter.replace("\t", ","), mark)


def _only(table: Table, candidates: list[int], wanted: str) -> int:
    """The one column with this whole title, which may leave out the number that Canvas adds."""
    header, matching = table.header, candidates
    if wanted:
        matching = [at for at in candidates if comparable(header[at]) == comparable(wanted)] or [
            at
            for at in candidates
            if comparable(_CANVAS_ASSIGNMENT.sub("", header[at])) == comparable(wanted)
        ]
    if len(matching) != 1:
        names = "; ".join(f"“{header[at].strip()}”" for at in candidates) or "nenhuma"
        trouble = f"Não há uma coluna só chamada “{wanted}”. " if wanted else ""
        raise WhichColumn(trouble, names)
    return matching[0]


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text.strip()) else None


def _maximum(text: str) -> float:
    # "1.000" has two readings.
    if not (value := number_in(text)) or re.search(r"[.,]\d{3}\s*$", text):
        raise CourseError(
            f'Não entendi a nota máxima "{text[:40]}" da planilha. Deixe-a como 10 ou 10,00.'
        )
    return value


def _mark(numbers: Sequence[str], usual: str) -> str:
    return next((found[1] for text in numbers if (found := re.search(r"\d([.,])\d", text))), usual)
