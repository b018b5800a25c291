"""Several criteria judged on one run of the answer, for runs that are costly."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from grader.engine.exercise import Advice, Check


def on_one_run(play: Callable[[Any], object], *checks: Check) -> list[Check]:
    """`checks` receive what `play(answer)` returns, in place of the answer. Keep them adjacent.

    A criterion that is met hands its run to the next, and nobody else can take it. So a grading
    starts afresh, and so does the traced repetition of a failure.
    """
    handed_on: dict[tuple[int, int], object] = {}

    def judge(position: int, answer: Any) -> Advice:
        outcome = handed_on.get((position, id(answer)))
        handed_on.clear()
        if outcome is None:
            outcome = play(answer)
        advice = checks[position].run(outcome)
        if position + 1 < len(checks):
            handed_on[position + 1, id(answer)] = outcome
        return advice

    return [replace(check, run=partial(judge, position)) for position, check in enumerate(checks)]
