"""The teacher's own Moodle or Canvas sheet: reading it, and filling in the grades."""

import codecs
import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.reading.students import Lms, Student, comparable
from grader.classroom.records import Classroom, Submission, best
from grader.classroom.reports.tables import csv_bytes, decimal
from grader.errors import CourseError

MOST_BYTES = 20 * 2**20
_OUR_COMMENT = "Correção automática:"
# Titles as `comparable` spells them.
_MOODLE_ID = ("identifier", "identificador")
_MOODLE_NAME = ("full name", "nome completo")
_MOODLE_GRADE = ("grade", "nota")
_MOODLE_MAXIMUM = ("maximum grade", "nota maxima")
_MOODLE_COMMENT = ("feedback comments", "comentarios de feedback")
_CANVAS_NAME = ("student", "aluno", "estudante")
_CANVAS_MAXIMUM = ("points possible", "pontos possiveis")
_CANVAS_OTHER = re.compile(r"(sis|integration|root|secondary) .*|section|secao|notes|.* (id|name)|")
_CANVAS_ASSIGNMENT = re.compile(r"\(\d+\)\s*$")
_NUMBER = re.compile(r"\d+([.,]\d{1,2})?")


@dataclass(frozen=True)
class Row:
    cells: list[str]
    student: Student
    maximum: float


@dataclass(frozen=True)
class Sheet:
    lms: Lms
    delimiter: str
    mark: str
    table: list[list[str]]
    rows: list[Row]
    grade_column: int
    comment_column: int | None


@dataclass(frozen=True)
class Filled:
    content: bytes
    count: int
    notices: list[str]


def read_sheet(path: Path, column: str = "") -> Sheet:
    csv.field_size_limit(MOST_BYTES)
    sheet = _parsed(_text(path), column)
    if not sheet:
        raise CourseError(
            f"{path} não parece uma planilha do Moodle (com a coluna Identificador) nem do Canvas "
            "(com Student e ID). Baixe-a de novo, em CSV."
        )
    if not sheet.rows:
        raise CourseError(f"{path} não tem nenhum aluno com número. Baixe-a de novo.")
    return sheet


def _parsed(text: str, column: str) -> Sheet | None:
    for delimiter in ",;\t":
        table = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        for start, header in enumerate(table[:20]):
            titles = [comparable(title) for title in header]
            is_moodle = _find(titles, _MOODLE_ID) is not None and len(titles) > 1
            if is_moodle or ("id" in titles and _find(titles, _CANVAS_NAME) is not None):
                kept = [row for row in table[start:] if any(map(str.strip, row))]
                padded = [row + [""] * (len(header) - len(row)) for row in kept]
                if is_moodle:
                    return _moodle(padded, titles)
                return _canvas(padded, titles, delimiter, column)
    return None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError:
        raise CourseError(f"Não consegui abrir a planilha {path}. Confira o caminho.") from None
    if len(data) > MOST_BYTES:
        raise CourseError(f"A planilha passa do limite de {MOST_BYTES // 2**20} MiB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise CourseError(f'{path} está no formato do Excel. Salve-a como "CSV UTF-8" e repita.')
    # Excel's three ways to save text.
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _find(titles: Sequence[str], spellings: Sequence[str]) -> int | None:
    return next((at for at, title in enumerate(titles) if title in spellings), None)


def _moodle(table: list[list[str]], titles: list[str]) -> Sheet:
    number, name = _find(titles, _MOODLE_ID), _find(titles, _MOODLE_NAME)
    grade, maximum = _find(titles, _MOODLE_GRADE), _find(titles, _MOODLE_MAXIMUM)
    if number is None or grade is None or maximum is None:
        raise CourseError(
            "Falta à planilha do Moodle a coluna Nota ou a coluna Nota máxima. A tarefa precisa "
            "valer pontos, e não uma escala."
        )
    rows = [
        Row(
            cells,
            Student("" if name is None else cells[name], "moodle", found[1]),
            _maximum(cells[maximum]),
        )
        for cells in table[1:]
        if (found := re.search(r"(\d+)\s*$", cells[number]))
    ]
    numbers = [row.cells[at] for row in rows for at in (maximum, grade)]
    mark = _mark(numbers, "," if "identificador" in titles else ".")
    # Whatever Excel made of it, Moodle's upload form starts out expecting commas.
    return Sheet("moodle", ",", mark, table, rows, grade, _find(titles, _MOODLE_COMMENT))


def _canvas(table: list[list[str]], titles: list[str], delimiter: str, column: str) -> Sheet:
    number, name = titles.index("id"), _find(titles, _CANVAS_NAME) or 0
    others = [
        at
        for at, title in enumerate(titles)
        if at not in (number, name)
        and (_CANVAS_ASSIGNMENT.search(table[0][at]) or not _CANVAS_OTHER.fullmatch(title))
    ]
    grade = _assignment_column(table[0], others, column)
    # The row of maximums is known in any language: it is nobody's, and it has a number.
    points = [
        row[grade]
        for row in table[1:]
        if comparable(row[name]) in _CANVAS_MAXIMUM
        or (not row[number].strip() and _NUMBER.fullmatch(row[grade].strip()))
    ]
    maximum = _maximum(points[0]) if points else 10
    rows = [
        Row(cells, Student(cells[name], "canvas", found[1]), maximum)
        for cells in table[1:]
        if (found := re.fullmatch(r"\s*(\d+)([.,]0{1,2})?\s*", cells[number]))
    ]
    mark = _mark(points + [row.cells[grade] for row in rows], "," if delimiter == ";" else ".")
    return Sheet("canvas", delimiter.replace("\t", ","), mark, table, rows, grade, None)


def _assignment_column(header: list[str], candidates: list[int], wanted: str) -> int:
    assignments = [at for at in candidates if _CANVAS_ASSIGNMENT.search(header[at])] or candidates
    matching = assignments
    if wanted:
        plain = {at: comparable(_CANVAS_ASSIGNMENT.sub("", header[at])) for at in candidates}
        exact = [at for at in candidates if plain[at] == comparable(wanted)]
        matching = exact or [a for a in candidates if comparable(wanted) in comparable(header[a])]
    if len(matching) != 1:
        names = "; ".join(header[at] for at in assignments) or "nenhuma"
        raise CourseError(f"Diga com --coluna qual tarefa da planilha preencher. Ela tem: {names}.")
    return matching[0]


def _maximum(text: str) -> float:
    if not _NUMBER.fullmatch(text.strip()) or not (value := float(text.replace(",", "."))):
        raise CourseError(
            f'Não entendi a nota máxima "{text[:40]}" da planilha. Deixe-a como 10 ou 10,00.'
        )
    return value


def _mark(numbers: Sequence[str], usual: str) -> str:
    return next((found[1] for text in numbers if (found := re.search(r"\d([.,])\d", text))), usual)


def fill(sheet: Sheet, classroom: Classroom) -> Filled:
    """Writes in the sheet's cells. A row with no grade to give stays exactly as it was."""
    owned, notices = _owners(sheet, [*classroom.submissions, *classroom.unfinished])
    waiting = set(map(id, classroom.unfinished))
    count = 0
    for row in sheet.rows:
        if not (submissions := owned.get(row.student.number)):
            continue
        top = best(submissions)
        if not top or top.grade is None or not waiting.isdisjoint(map(id, submissions)):
            notices.append(
                f"{submissions[0].student.name} ficou sem nota na planilha: avalie você."
            )
            continue
        count += 1
        row.cells[sheet.grade_column] = decimal(top.grade * row.maximum / 10, sheet.mark)
        at = sheet.comment_column
        if at is not None and (not row.cells[at].strip() or _OUR_COMMENT in row.cells[at][:30]):
            row.cells[at] = _comment(top)
    return Filled(csv_bytes(sheet.table, sheet.delimiter), count, notices)


def _owners(
    sheet: Sheet, submissions: Sequence[Submission]
) -> tuple[dict[str, list[Submission]], list[str]]:
    """By the LMS's number. Only a submission that has none goes by a name, and by a unique one."""
    students = [row.student for row in sheet.rows]
    uses = Counter(comparable(student.name) for student in students)
    by_name = {name: s.number for s in students if uses[name := comparable(s.name)] == 1}
    numbers = {student.number for student in students}
    owned: dict[str, list[Submission]] = defaultdict(list)
    strays = []
    for each in submissions:
        student = each.student
        number = (
            student.number if student.lms == sheet.lms else by_name.get(comparable(student.name))
        )
        if number and number in numbers:
            owned[number].append(each)
        else:
            strays.append(f"Não achei uma linha só de {student.name} ({each.path}) na planilha.")
    return owned, strays


def _comment(submission: Submission) -> str:
    parts = (f"{name} {mark:.0%}" for name, mark in submission.marks.items())
    return f"{_OUR_COMMENT} {', '.join(parts)}."
