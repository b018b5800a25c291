"""Filling in a copy of the teacher's sheet. What she wrote in it stays."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.classroom.reading.sheet import Sheet, number_in
from grader.classroom.reading.students import Student
from grader.classroom.records import Submission
from grader.classroom.reports.tables import csv_bytes, decimal
from grader.text import clip

_OUR_COMMENT = re.compile(r"Correção automática: \w+ \d+%(, \w+ \d+%)*\.")
_TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True)
class Filled:
    sheet: Sheet
    content: bytes
    entered: int
    # Rows where what she had entered stayed, though ours differs.
    kept: int

    def __str__(self) -> str:
        column = self.sheet.table.header[self.sheet.grade_column].strip()
        scales = " ou ".join(sorted({f"{row.maximum:g}" for row in self.sheet.rows}))
        return (
            f"Notas lançadas na planilha: {self.entered}, na coluna “{column}”, de 0 a "
            f"{scales.replace('.', ',')}"
        )


def fill(
    sheet: Sheet,
    submissions: Sequence[Submission],
    replace_grades: bool = False,
    shares: Mapping[Student, float] | None = None,
) -> Filled:
    """Where she and we differ, the submission gets a doubt or a notice that shows both.

    `shares` are the grades to enter, from 0 to 1, where they are not the submissions' own.
    """
    counting = {each.student.key: each for each in submissions if each.counts}
    if shares is None:
        shares = {s: counting[s.key].net_share for s in sheet.students if s.key in counting}
    table = [list(cells) for cells in sheet.table.rows]
    entered = kept = 0
    for row in sheet.rows:
        if (share := shares.get(row.student)) is None:
            continue
        cells, top = table[row.at], counting.get(row.student.key)
        ours, hers = decimal(share * row.maximum, sheet.mark), sheet.entry(row)
        differs = bool(hers) and number_in(hers) != number_in(ours)
        # `EX` and the like are decisions, not grades, and no option undoes them.
        is_grade = bool(re.search(r"\d", hers))
        if differs and not (replace_grades and is_grade):
            kept += 1
            remedy = " Para trocar, use `--substituir`." if is_grade else ""
            doubt = (
                f"A planilha já tinha {clip(hers, 40)}, que ficou. A correção dá {ours}.{remedy}"
            )
        else:
            entered += 1
            cells[sheet.grade_column] = ours
            doubt = f"A planilha tinha {clip(hers, 40)}, que troquei por {ours}."
        if top and differs:
            top.note(doubt, doubt=True)
        if top and (at := sheet.comment_column) is not None:
            stands = cells[sheet.grade_column] == ours and share == top.share
            cells[at] = _comment(cells[at], top, stands)
    left_out = sheet.left_out_columns
    lines = (
        [c for at, c in enumerate(r) if at not in left_out] for r in [sheet.table.header, *table]
    )
    return Filled(sheet, csv_bytes(lines, sheet.delimiter), entered, kept)


def _comment(present: str, submission: Submission, stands: bool) -> str:
    """Ours explains our grade, so it goes only where that grade stands."""
    parts = (f"{name} {mark:.0%}" for name, mark in submission.marks.items())
    ours = f"Correção automática: {', '.join(parts)}."
    if hers := _TAG.sub("", _OUR_COMMENT.sub("", present)).strip():
        submission.note(f"Seu comentário ficou na planilha: “{clip(hers)}”. {ours}")
    if not stands:
        return present
    return _OUR_COMMENT.sub(lambda _: ours, present, count=1) if present.strip() else ours
