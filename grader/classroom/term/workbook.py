"""`boletim.xlsx`: the grades, and on a second tab why any is not simply the grader's."""

import io
from collections.abc import Iterator, Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from grader.classroom.term.activities import Assessment
from grader.classroom.term.standing import Standing

Cell = str | float | None
_WAITING = "aguardando"
_WIDEST = 70


def as_xlsx(activities: Sequence[Assessment], standings: Sequence[Standing]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    titles = ["Matrícula", "Nome", *(each.name for each in activities), "Média"]
    grades = book.create_sheet("Boletim")
    _write(grades, titles, list(map(_grades, standings)), numbers_from=3)
    for row, standing in enumerate(standings, 2):
        for activity in standing.dropped:
            grades.cell(row, 3 + activities.index(activity)).font = Font("Calibri", 11, strike=True)
    notes = [row for each in standings for row in _notes(each)]
    _write(book.create_sheet("Observações"), [*titles[:2], "Atividade", "Observação"], notes)
    weights: list[list[Cell]] = [[each.name, each.title, each.rule.weight] for each in activities]
    _write(book.create_sheet("Pesos"), ["Atividade", "Título", "Peso"], weights, numbers_from=3)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _grades(standing: Standing) -> list[Cell]:
    words = {"aguardando": _WAITING, "dispensada": "dispensado"}
    grades = [words.get(each.state, each.grade) for each in standing.marks.values()]
    mean = _WAITING if standing.having("aguardando") else standing.mean
    return [standing.student.enrolment, standing.student.name, *grades, mean]


def _notes(standing: Standing) -> Iterator[list[Cell]]:
    for activity in standing.marks:
        if note := standing.explanation(activity):
            yield [standing.student.enrolment, standing.student.name, activity.name, note]


def _write(
    tab: Worksheet, titles: list[str], rows: list[list[Cell]], numbers_from: int = 0
) -> None:
    right, bold = Alignment(horizontal="right"), Font("Calibri", 11, bold=True)
    widths = [0] * len(titles)
    table: list[Sequence[Cell]] = [titles, *rows]
    for row, values in enumerate(table, 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, str):
                cell = tab.cell(row, column, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                # Text stays text, though it starts with "=" or has only digits.
                cell.data_type, cell.number_format = "s", "@"
                if 0 < numbers_from <= column:
                    cell.alignment = right
            else:
                tab.cell(row, column, value).number_format = "0.00"
            widths[column - 1] = max(widths[column - 1], len(str(value)), 5)
    for column, width in enumerate(widths, 1):
        tab.cell(1, column).font = bold
        tab.column_dimensions[get_column_letter(column)].width = min(1.15 * width + 2, _WIDEST)
    tab.freeze_panes, tab.print_title_rows = "C2", "1:1"
    tab.page_setup.orientation, tab.page_setup.paperSize = "landscape", tab.PAPERSIZE_A4
    tab.page_setup.fitToHeight = 0
    tab.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
