"""What a notebook's own cells declare: exercises, questions and hidden checks.

Each declaration is kept in the globals of the code that makes it, so that it needs no variable, and
so that importing a lesson of the course declares nothing in the notebook.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from grader.notebooks.answers import Solution

if TYPE_CHECKING:
    from grader.engine.exercise import Check, Exercise
    from grader.engine.lesson import Question


@dataclass
class Declared:
    exercises: dict[str, Exercise] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    hidden: dict[str, list[Check]] = field(default_factory=dict)
    # A kernel cannot read its notebook, so `tutor` and `solucao` know only what is put here.
    solutions: dict[str, Solution] = field(default_factory=dict)
    gives_help: bool = True


def declared_in(names: dict[str, Any], afresh: bool = False) -> Declared:
    if afresh or "__declared__" not in names:
        names["__declared__"] = Declared()
    found: Declared = names["__declared__"]
    return found


def declared_by_caller(depth: int = 1) -> Declared:
    """`depth` counts the calls between the declaring code and the function that asks."""
    return declared_in(sys._getframe(depth + 1).f_globals)


def in_notebook() -> Declared:
    return declared_in(vars(sys.modules["__main__"]))


def describe(exercise_id: str, statement: str, answer: str = "") -> None:
    """Gives the open notebook a statement for `tutor` and, optionally, an answer for `solucao`."""
    in_notebook().solutions[exercise_id] = Solution(exercise_id, statement, answer)


def without_help() -> None:
    """From here on, `dica`, `solucao` and `tutor` decline."""
    declared_by_caller().gives_help = False
