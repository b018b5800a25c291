"""`ajustes.csv`: the teacher's decisions, which the program reads and never writes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.reading.names import comparable, plain_id, printable
from grader.classroom.reading.sheet import number_in
from grader.classroom.reading.students import Student
from grader.classroom.reading.tables import read_table_or_workbook, read_text
from grader.classroom.reports.tables import csv_bytes
from grader.classroom.term.activities import FOLDER, Assessment
from grader.classroom.term.policy import activity_key, suggestion
from grader.errors import CourseError

COLUMNS = ("matricula", "atividade", "nota", "arquivo", "motivo")
EXCUSED = "dispensado"
NOBODY = "ninguem"


@dataclass(frozen=True)
class Ruling:
    # None excuses the student.
    grade: float | None
    reason: str
    line: int


@dataclass
class Adjustments:
    path: Path
    delimiter: str = ";"
    columns: Sequence[str] = COLUMNS
    # Whether the file has its row of titles.
    begun: bool = False
    # By activity, then by matrícula.
    rulings: dict[Assessment, dict[str, Ruling]] = field(default_factory=dict)
    # By activity, then by a file's path: the matrículas of its owners, who may be none.
    owners: dict[Assessment, dict[str, list[str]]] = field(default_factory=dict)

    @property
    def header(self) -> str:
        """The row of titles that `line` needs, if the file lacks it."""
        return "" if self.begun and self._all == self.columns else self._row(self._all)

    @property
    def _all(self) -> list[str]:
        return [*self.columns, *(each for each in COLUMNS if each not in self.columns)]

    def grades(self, activity: Assessment) -> bool:
        """Whether a line gives someone a grade in it."""
        return any(each.grade is not None for each in self.rulings.get(activity, {}).values())

    def line(self, enrolment: str, activity: Assessment, grade: str = "", path: str = "") -> str:
        """With the separator and the order of columns of the teacher's file."""
        file = path and f"{FOLDER}/{activity.name}/{path}"
        grade = grade.replace(",", ".") if self.delimiter == "," else grade
        values = dict(zip(COLUMNS, (enrolment, activity.name, grade, file, ""), strict=True))
        return self._row([values.get(column, "") for column in self._all])

    def _row(self, cells: list[str]) -> str:
        return csv_bytes([cells], self.delimiter).decode("utf-8-sig").rstrip("\r\n")


def read_adjustments(
    path: Path, students: Sequence[Student], activities: Sequence[Assessment]
) -> Adjustments:
    if not path.exists():
        return Adjustments(path)
    table = read_table_or_workbook(path, lambda titles: set(COLUMNS[:2]) <= set(titles))
    if not table:
        if path.suffix == ".csv" and not read_text(path).strip():
            return Adjustments(path)
        raise CourseError(f"{path}, linha 1: faltam os títulos. Escreva {';'.join(COLUMNS)}")
    titles = [comparable(title) for title in table.header]
    if repeated := [each for each in COLUMNS if titles.count(each) > 1]:
        raise CourseError(f"{path} tem mais de uma coluna `{repeated[0]}`. Deixe só uma.")
    adjustments = Adjustments(path, table.delimiter, titles, begun=True)
    enrolled = {plain_id(each.enrolment): each.enrolment for each in students}
    named = {activity_key(each.name): each for each in activities}
    for line, cells in zip(table.lines, table.rows, strict=True):
        if list(map(comparable, cells)) == titles:  # Copied again from the panel.
            continue
        row = dict.fromkeys(COLUMNS, "") | dict(zip(titles, map(str.strip, cells), strict=False))
        try:
            _refuse_split_grade(table.delimiter, titles, cells)
            _add(adjustments, line, row, enrolled, named)
        except CourseError as error:
            raise CourseError(f"{path}, linha {line}: {error}") from None
    return adjustments


def _refuse_split_grade(delimiter: str, titles: list[str], cells: list[str]) -> None:
    following = cells[titles.index("nota") :][:2] if "nota" in titles and delimiter == "," else []
    if re.fullmatch(r"\s*\d+,\d\d?\s*", ",".join(following)):
        raise CourseError("a vírgula separa as colunas deste arquivo. Escreva a nota como 8.5.")
    if any(map(str.strip, cells[len(titles) :])):
        raise CourseError(f"sobram colunas. Um texto que tem “{delimiter}” vai entre aspas.")


def _add(
    adjustments: Adjustments,
    line: int,
    row: dict[str, str],
    enrolled: dict[str, str],
    activities: dict[str, Assessment],
) -> None:
    nobody = comparable(row["matricula"]) == NOBODY and row["arquivo"] and not row["nota"]
    enrolment = enrolled.get(plain_id(row["matricula"]), "")
    if not enrolment and not nobody:
        raise CourseError(f"a matrícula “{printable(row['matricula'])}” não está na lista.")
    if not (activity := activities.get(key := activity_key(row["atividade"]))):
        raise CourseError(
            f"não há a atividade “{printable(row['atividade'])}” em {FOLDER}/. "
            f"{suggestion(key, [each.name for each in activities.values()])}"
        )
    if not row["nota"] and not row["arquivo"]:
        raise CourseError("não há nada na coluna `nota` nem na coluna `arquivo`.")
    if row["arquivo"] and activity.rule.manual:
        raise CourseError(f"{activity.name} é `manual`: deixe em branco a coluna `arquivo`.")
    if row["arquivo"]:
        files, path = adjustments.owners.setdefault(activity, {}), _file(row["arquivo"], activity)
        if path in files and bool(files[path]) != bool(enrolment):
            raise CourseError("outra linha diz o contrário sobre este arquivo. Deixe só uma.")
        files[path] = list(filter(None, dict.fromkeys([*files.get(path, []), enrolment])))
    if row["nota"]:
        ruling = Ruling(_grade(row["nota"]), " ".join(row["motivo"].split()), line)
        first = adjustments.rulings.setdefault(activity, {}).setdefault(enrolment, ruling)
        if first.grade != ruling.grade:
            raise CourseError(
                f"a linha {first.line} dá outra nota a este aluno em {activity.name}. Deixe só uma."
            )


def _grade(text: str) -> float | None:
    if comparable(text) in (EXCUSED, "dispensada"):
        return None
    if (grade := number_in(text)) is None or grade > 10:
        raise CourseError(
            f"não entendi a nota “{printable(text)}”. Escreva um número de 0 a 10, ou `{EXCUSED}`."
        )
    return grade


def _file(typed: str, activity: Assessment) -> str:
    """By its whole path, or by an ending that only it has."""
    wanted = "/" + unicodedata.normalize("NFC", typed.replace("\\", "/")).removeprefix("./")
    whole = {f"/{FOLDER}/{activity.name}/{each.path}".strip(): each.path for each in activity.files}
    found = [path for full, path in whole.items() if wanted in (full, f"/{path}")]
    found = found or [path for full, path in whole.items() if full.endswith(wanted)]
    if len(found) != 1:
        raise CourseError(
            f"{'há mais de um' if found else 'não há nenhum'} arquivo “{printable(typed)}” em "
            f"{FOLDER}/{activity.name}. Copie o caminho que está no painel."
        )
    return found[0]
