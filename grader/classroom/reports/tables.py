"""`notas.csv`, from which every figure of the report can be worked out again."""

import csv
import io
from collections.abc import Iterable, Sequence

from grader.classroom.reading.students import Student
from grader.classroom.records import Classroom, Submission
from grader.classroom.reports.summary import unmet

_FIRST = ("aluno", "id", "aula", "situacao", "nota")
_LAST = ("arquivo", "avisos", "conta", "matricula", "grupo", "pendentes", "nao_atendidos")


def decimal(value: float | None, mark: str = ",") -> str:
    return "" if value is None else f"{value:.2f}".replace(".", mark)


def number(value: float) -> str:
    return f"{value:g}".replace(".", ",")


def percent(share: float) -> str:
    return f"{number(100 * share)}%"


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str) -> bytes:
    """With the byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_csv(classroom: Classroom) -> bytes:
    """Semicolons and decimal commas, as Brazilian Excel expects."""
    by_lesson = sorted(classroom.submissions, key=lambda each: each.lesson or "")
    exercises = dict.fromkeys(name for each in by_lesson for name in each.results)
    rows = [_who(each.student, each.lesson) | _outcome(each) for each in classroom.submissions] + [
        _who(each.student, each.lesson) | {"situacao": "sem_entrega", "conta": "não"}
        for each in classroom.absences
    ]
    # Exercises are keyed apart, since a teacher may well call one `nota`.
    keys = [*_FIRST, *(f"/{name}" for name in exercises), *_LAST]
    lines = [[_as_text(row.get(key, "")) for key in keys] for row in rows]
    return csv_bytes([[*_FIRST, *exercises, *_LAST], *lines], ";")


def _who(student: Student, lesson: str | None) -> dict[str, str]:
    return {
        "aluno": student.name,
        "id": student.number,
        "aula": lesson or "",
        "matricula": student.enrolment,
        "grupo": student.group,
    }


def _outcome(submission: Submission) -> dict[str, str]:
    results = submission.results.items()
    return {
        "situacao": submission.situation,
        "nota": decimal(submission.grade),
        **{f"/{name}": decimal(mark) for name, mark in submission.marks.items()},
        "arquivo": submission.path,
        "avisos": " ".join(submission.notices + submission.doubts),
        "conta": "sim" if submission.counts else "não",
        "pendentes": " ".join(name for name, result in results if result.status == "pendente"),
        "nao_atendidos": " | ".join(f"{name}: {c.texto}" for name, r in results for c in unmet(r)),
    }


def _as_text(text: str) -> str:
    """A spreadsheet would run what starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
