"""Everything that can be done once, before the fork, instead of once a submission."""

import importlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from grader.activities.exam import Exam
from grader.classroom.course_cells import demonstrations
from grader.classroom.inside import shell
from grader.classroom.inside.cells import analysed
from grader.classroom.inside.seal import Seal, hide_classroom
from grader.engine.collection import Collection
from grader.engine.exercise import Exercise
from grader.errors import CourseError
from grader.iri_grammar import defer_iri_grammar
from grader.notebooks.answers import Solution, answer_cell

# What the lessons' own functions, and answers other than the published ones, import as they run.
_LAZILY_IMPORTED = """
bdb netrc IPython.core.logger anyio._backends._asyncio langchain_core.tools.convert grader.stopwatch
grader.views.attempts grader.views.calls grader.views.dropped grader.views.help grader.views.quiz
grader.views.timeline grader.views.bench.widget
"""


@dataclass(frozen=True)
class Stage:
    collection: Collection
    # Copies, which the notebook cannot reach by name.
    exercises: dict[str, Exercise]
    solutions: dict[str, Solution]
    # The exercises whose checks passed the published answer before any notebook ran.
    sound: frozenset[str]
    # The cells that may be skipped. Only the course's are known to leave nothing but variables.
    demonstrations: frozenset[str]
    # The names in the published answers and the starters.
    usual: frozenset[str]
    # What the lesson's opening cell imports: a student who deleted it had run it before.
    opening: dict[str, object]
    seal: Seal


def common(collection: Collection) -> None:
    defer_iri_grammar()
    shell.install()
    for module in _LAZILY_IMPORTED.split():
        with suppress(ImportError):  # Only time is at stake, and IPython moves its modules.
            importlib.import_module(module)
    if collection.public:  # Every lesson's server would import them all.
        list(collection.lessons())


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


def first_paper(collection: Collection) -> None:
    """An exam's papers ask the same kinds of question, so one loads what the others need."""
    for number in [*collection.papers][:1] if isinstance(collection, Exam) else []:
        with suppress(CourseError):
            _rehearse(collection.part(number), number)


def lesson(collection: Collection, number: str) -> Stage:
    collection = collection.part(number)
    solutions, given = collection.solutions(number), demonstrations(collection, number)
    exercises = {e.id: replace(e, checks=[*e.checks]) for e in collection.lesson(number).exercises}
    answer_cells = [answer_cell(each.id, each.source) for each in _answers(collection, number)]
    imported = [_imported_by(source) for source in [*given, *answer_cells]]
    sound = _rehearse(collection, number)
    list(collection.lessons())
    packages = {
        check.run.__module__.rpartition(".")[0] for e in exercises.values() for check in e.checks
    }
    hide_classroom()
    return Stage(
        collection,
        exercises,
        solutions,
        frozenset(sound),
        frozenset(given if collection.public else ()),
        frozenset[str]().union(*(analysed(source).spelled for source in answer_cells)),
        next((names for names in imported if "verificar" in names), {}),
        Seal(filter(None, packages)),
    )


def _answers(collection: Collection, number: str) -> list[Solution]:
    starters = [Solution(each.id, "", each.starter) for each in collection.lesson(number).exercises]
    return [*starters, *collection.solutions(number).values()]


def _rehearse(collection: Collection, number: str) -> set[str]:
    """Returns the exercises that were passed."""
    sound = set()
    for each in _answers(collection, number):
        # A fault here comes back when a student's answer is checked, and is reported then.
        with suppress(Exception):
            if collection.grade(each.id, each.defined("ensaio")):
                sound.add(each.id)
    return sound


def _imported_by(source: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    with suppress(Exception):
        for statement in analysed(source).imports:
            exec(statement, {}, names)
    return names
