"""Several criteria judged on one run of the answer, for runs that are costly."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import Any

from grader.engine.exercise import Advice, Check, Mistake

_outcomes: ContextVar[dict[object, object]] = ContextVar("outcomes")


@contextmanager
def afresh() -> Iterator[None]:
    """Checks share runs with the others in this block, and with none outside it."""
    token = _outcomes.set({})
    try:
        yield
    finally:
        _outcomes.reset(token)


def on_one_run(play: Callable[[Any], object], *checks: Check) -> list[Check]:
    """`checks` receive what `play(answer)` returns, in place of the answer.

    It plays once in a grading, and again for the evidence of a failure.
    """

    def judge(check: Check, answer: Any) -> Advice:
        outcomes, key = _outcomes.get({}), (judge, id(answer))
        if key not in outcomes:
            try:
                outcomes[key] = play(answer)
            except Mistake as mistake:
                outcomes[key] = _Failed(mistake)
        outcome = outcomes[key]
        if isinstance(outcome, _Failed):
            raise outcome.mistake
        return check.run(outcome)

    return [replace(check, run=partial(judge, check)) for check in checks]


class _Failed:
    def __init__(self, mistake: Mistake) -> None:
        self.mistake = mistake
