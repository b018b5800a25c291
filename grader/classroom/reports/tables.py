"""`notas.json` and `notas.csv`."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence

from grader.classroom.records import Classroom, Skipped, Submission
from grader.course import COURSE

FORMAT = 1


def decimal(value: float | None, mark: str = ",") -> str:
    return "" if value is None else f"{value:.2f}".replace(".", mark)


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str) -> bytes:
    """With the byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def not_graded(classroom: Classroom) -> list[Skipped]:
    reason = "Não deu tempo: a correção foi interrompida com Ctrl-C."
    unfinished = [Skipped(each.path, each.student, reason) for each in classroom.unfinished]
    return unfinished + classroom.skipped


def as_json(classroom: Classroom, pages: Sequence[str], written: Sequence[str]) -> bytes:
    content = {
        "formato": FORMAT,
        "entregas": list(map(_entry, classroom.submissions, pages)),
        "ignorados": [
            {
                "arquivo": each.path,
                "aluno": each.student and each.student.name,
                "motivo": each.reason,
            }
            for each in not_graded(classroom)
        ],
        "gerados": written,
    }
    return json.dumps(content, ensure_ascii=False, indent=1).encode() + b"\n"


def _entry(submission: Submission, page: str) -> Mapping[str, object]:
    return {
        "aluno": submission.student.name,
        "arquivo": submission.path,
        "aula": submission.lesson,
        "situacao": submission.situation,
        "nota": submission.grade,
        "exercicios": {
            name: {"status": result.status, "nota": result.nota, "mensagens": result.mensagens}
            for name, result in submission.results.items()
        },
        "id": submission.student.number or None,
        "avisos": submission.notices,
        "celulas_com_erro": submission.failures,
        "devolutiva": page,
    }


def as_csv(classroom: Classroom) -> bytes:
    """Semicolons and decimal commas, as Brazilian Excel expects."""
    lessons = sorted({each.lesson for each in classroom.submissions if each.lesson})
    names = [exercise.id for number in lessons for exercise in COURSE.lesson(number).exercises]
    rows = [["aluno", "id", "aula", "situacao", "nota", *names, "arquivo", "avisos"]]
    for each in classroom.submissions:
        marks = each.marks
        rows.append(
            [
                _as_text(each.student.name),
                each.student.number,
                each.lesson or "",
                each.situation,
                decimal(each.grade),
                *(decimal(marks.get(name)) for name in names),
                _as_text(each.path),
                " ".join(each.notices),
            ]
        )
    return csv_bytes(rows, ";")


def _as_text(text: str) -> str:
    """A spreadsheet would run what starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
