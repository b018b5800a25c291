"""All that an author needs to declare exercises and questions. See docs/autores.md."""

from grader.checking.agents import Rehearsal
from grader.checking.calls import call, use
from grader.checking.contracts import is_function, is_tool, no_eval
from grader.checking.loops import expect_results
from grader.checking.outputs import Case, refuses, returns
from grader.engine.exercise import Exercise, Mistake, advisory, criterion
from grader.engine.lesson import Question, right, wrong

__all__ = [
    "Case",
    "Exercise",
    "Mistake",
    "Question",
    "Rehearsal",
    "advisory",
    "call",
    "criterion",
    "expect_results",
    "is_function",
    "is_tool",
    "no_eval",
    "refuses",
    "returns",
    "right",
    "use",
    "wrong",
]
