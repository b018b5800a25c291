"""What an exercise is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Advice = str | Sequence[str] | None


class Mistake(Exception):
    """Raised by a check: what was seen, then the next step."""

    def __init__(self, cause: str, next_step: str = "") -> None:
        super().__init__(f"{cause}\n{next_step}".strip())


@dataclass(frozen=True)
class Check:
    """One criterion. `run` takes the answer, raises `Mistake`, and may return free advice.

    A `required` check is a prerequisite: it earns nothing, and failing it ends the grading at 0.
    A check with no label is no criterion, and only gives advice.
    """

    label: str
    run: Callable[[Any], Advice]
    required: bool = False
    seconds: float = 3


def criterion(
    label: str, *, required: bool = False, seconds: float = Check.seconds
) -> Callable[[Callable[[Any], Advice]], Check]:
    return lambda run: Check(label, run, required, seconds)


def advisory(run: Callable[[Any], Advice]) -> Check:
    return Check("", run)


@dataclass(frozen=True)
class Exercise:
    """`id` is the name the learner defines; the answer itself lives in `solutions/`."""

    id: str
    title: str
    starter: str
    checks: Sequence[Check]
    hints: Sequence[str]
    why: str
    # Telltale values of the statement's examples: found in a wrong answer, they were memorised.
    examples: Sequence[object] = ()
