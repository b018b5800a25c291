"""Everything that can be done once, before the fork, instead of once a submission."""

import importlib
from contextlib import suppress
from dataclasses import dataclass

from grader.classroom.course_cells import course_cells
from grader.classroom.inside import cells, shell
from grader.classroom.inside.integrity import Seal, hide_classroom
from grader.course import COURSE
from grader.engine.starter import is_starter
from grader.notebooks.answers import answer_cell, solutions_in
from grader.notebooks.cells import run_source

# What many answers, or their checks, import as they run, though the published ones do not.
_ALSO_IMPORTED = {"03": "import jsonschema", "08": "import anyio._backends._asyncio, netrc"}


@dataclass(frozen=True)
class Stage:
    demonstrations: frozenset[str]
    # What the lesson's opening cell imports: a student who deleted it had run it before.
    opening: dict[str, object]
    seal: Seal


def common() -> None:
    shell.install()
    importlib.import_module("langchain_core.tools.convert")
    list(COURSE.lessons())


def model() -> None:
    from langchain.agents import create_agent

    from grader.model import archive
    from grader.model.script import Script

    for module in ("connect", "plain"):
        importlib.import_module(f"grader.model.{module}")
    for path in archive.lesson_files():
        for recording in archive.read(path):
            _ = recording.fingerprint
    create_agent(Script("ok").llm()).invoke({"messages": [{"role": "user", "content": "ok"}]})


def lesson(number: str) -> Stage:
    demonstrations = course_cells(number)
    solved = [
        answer_cell(name, answer.source)
        for name, answer in solutions_in(COURSE.notebook(number)).items()
    ]
    exercises = COURSE.lesson(number).exercises
    opening: dict[str, object] = {}
    for source in [*demonstrations, *solved, *(answer_cell(e.id, e.starter) for e in exercises)]:
        names = _imported_by(source)
        if "verificar" in names and not opening:
            opening = names
    _imported_by(_ALSO_IMPORTED.get(number, ""))
    for exercise in exercises:
        # A fault here comes back when a student's answer is checked, and is reported then.
        with suppress(Exception):
            is_starter(None, exercise.starter, exercise.id)
            COURSE.grade(
                exercise.id, run_source(COURSE.solution(exercise.id).source, "x")[exercise.id]
            )
    opening.pop("verificar", None)
    hide_classroom()
    return Stage(frozenset(demonstrations), opening, Seal(exercises))


def _imported_by(source: str) -> dict[str, object]:
    names: dict[str, object] = {}
    with suppress(Exception):
        for statement in cells.compiled(source, 0).statements:
            if statement.is_import:
                exec(statement.code, {}, names)
    return names
