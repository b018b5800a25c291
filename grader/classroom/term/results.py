"""`resultado/`: made whole from the term's folder on each run, with nothing carried over."""

import json
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from grader.classroom.reading.names import comparable
from grader.classroom.reading.students import Student
from grader.classroom.reports import contents, pages
from grader.classroom.reports.folder import change
from grader.classroom.reports.merging import fall
from grader.classroom.reports.stored import Stored, as_json, digest
from grader.classroom.reports.summary import NEEDS_HELP_BELOW
from grader.classroom.term import overview
from grader.classroom.term.adjustments import Adjustments
from grader.classroom.term.gradebook import Column
from grader.classroom.term.standing import Standing
from grader.classroom.term.workbook import as_xlsx

FOLDER = "resultado"
PANEL = "painel.html"
WORKBOOK = "boletim.xlsx"
GRADES = "boletim.json"
STUDENTS = "alunos"
ACTIVITIES = "atividades"
# Each file as it was written, which tells the stale ones and those that the teacher edited.
_MANIFEST = ".gerados.json"
_FORMAT = 1
_OURS = re.compile(rf"({STUDENTS}|{ACTIVITIES})(/(?!\.\.)[^/\\]+)+")


def render(
    title: str,
    columns: Sequence[Column],
    standings: Sequence[Standing],
    adjustments: Adjustments,
    remarks: Sequence[str],
    replace_grades: bool,
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    feedback: dict[int, str] = {}
    summaries = []
    for column in columns:
        owned, activity = column.owned, column.activity
        if not activity.collection:
            continue
        folder = f"{ACTIVITIES}/{activity.name}"
        run = contents.GradedClass(
            owned.classroom, activity.collection, owned.sheet, replace_grades, column.shares
        )
        report = contents.render(run, Stored())
        files |= {f"{folder}/{name}": content for name, content in report.files.items()}
        feedback |= {key: f"{folder}/{name}" for key, name in report.page_of.items()}
        summaries.append((activity, report.lessons))
    for each in standings:
        files[_page(each.student)] = pages.render("student.html", term=title, standing=each)
    files[PANEL] = pages.render(
        "panel.html",
        term=title,
        columns=columns,
        standings=standings,
        decisions=[each for column in columns for each in column.decisions],
        adjustments=adjustments,
        remarks=remarks,
        behind=overview.falling_behind(standings),
        topics=overview.to_reteach(summaries),
        help_below=NEEDS_HELP_BELOW,
        reteach_below=overview.RETEACH_BELOW,
        average=_average,
        page=_page,
        feedback=lambda submission: feedback[id(submission)],
        report=lambda activity: f"{ACTIVITIES}/{activity.name}/{contents.REPORT}",
    )
    files[WORKBOOK] = as_xlsx([each.activity for each in columns], standings)
    files[GRADES] = as_json({"formato": _FORMAT, "alunos": list(map(_entry, standings))})
    return files


def _average(grades: Sequence[float | None]) -> float | None:
    known = [each for each in grades if each is not None]
    return fmean(known) if known else None


def _page(student: Student) -> str:
    return f"{STUDENTS}/{comparable(student.enrolment).replace(' ', '-')}.html"


def _entry(standing: Standing) -> dict[str, object]:
    return {
        "matricula": standing.student.enrolment,
        "nome": standing.student.name,
        "notas": {a.name: m.grade for a, m in standing.marks.items() if m.state != "dispensada"},
        "media": standing.mean,
    }


def falls(folder: Path, standings: Sequence[Standing]) -> list[str]:
    """The grades that are lower than in the last run, as after a file is replaced by a worse."""
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        entries = json.loads((folder / GRADES).read_bytes())["alunos"]
        earlier = {each["matricula"]: each["notas"] for each in entries}
        return [
            fall(each.student, activity.name, before, mark.grade)
            for each in standings
            for activity, mark in each.marks.items()
            if (before := earlier.get(each.student.enrolment, {}).get(activity.name))
            if mark.state != "dispensada" and (mark.grade or 0) < before
        ]
    return []


def write(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Returns what to tell the teacher. A file is kept in the archive only if she edited it."""
    earlier: dict[str, str] = {}
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        earlier = dict(json.loads((folder / _MANIFEST).read_bytes())["arquivos"])
    digests = {name: digest(content) for name, content in files.items()}
    stale = dict.fromkeys(name for name in earlier if _OURS.fullmatch(name))
    manifest = as_json({"formato": _FORMAT, "arquivos": digests})
    # The manifest goes last: after a power cut, it still lists the stale files.
    replaced, archive = change(folder, {**stale, **files, _MANIFEST: manifest})
    for emptied in {(folder / name).parent for name in stale.keys() - files.keys()}:
        with suppress(OSError):
            os.removedirs(emptied)
    edited = [n for n, old in replaced.items() if n != _MANIFEST and digest(old) != earlier.get(n)]
    if edited:
        return [f"Você tinha editado {', '.join(edited[:5])}. Sua versão está em {archive}."]
    if replaced:
        shutil.rmtree(archive)
        with suppress(OSError):
            archive.parent.rmdir()
    return []
