"""What an exercise is made of."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from grader.engine.declared import declared_by_caller
from grader.engine.evidence import latest_call
from grader.errors import CourseError

Advice = str | Sequence[str] | None
# It ends the label of a hidden check, so that the feedback says why a green card lost marks.
_HIDDEN = " (oculto)"


class Mistake(Exception):
    """Raised by a check: what it saw and, only if that proves one, the cause.

    The card adds how the learner's code left its latest `call`. Pass `evidence=False` when what
    was seen is not about that call.
    """

    def __init__(self, seen: str, cause: str = "", *, evidence: bool = True) -> None:
        super().__init__(seen)
        self.seen = seen
        self.cause = cause
        self.wants_evidence = evidence
        self.trace = latest_call() if evidence else None

    def __str__(self) -> str:
        return f"{self.seen}\n{self.cause}".strip()


@dataclass(frozen=True)
class Check:
    """One criterion. `run` takes the answer, raises `Mistake`, and may return free advice.

    A `required` check is a prerequisite: it earns nothing, and failing it ends the grading at 0.
    A `passive` one could be met by doing nothing, so it counts only beside one that is not.
    A check with no label is no criterion, and only gives advice.
    """

    label: str
    run: Callable[[Any], Advice]
    required: bool = False
    seconds: float = 3
    passive: bool = False


def criterion(
    label: str, *, required: bool = False, passive: bool = False, seconds: float = Check.seconds
) -> Callable[[Callable[[Any], Advice]], Check]:
    return lambda run: Check(label, run, required, seconds, passive)


def advisory(run: Callable[[Any], Advice]) -> Check:
    return Check("", run)


@dataclass(frozen=True)
class Exercise:
    """`id` is the name the learner defines; the answer itself lives in the solved notebook."""

    id: str
    title: str
    starter: str
    checks: Sequence[Check]
    hints: Sequence[str] = ()
    why: str = ""
    # Telltale values of the statement's examples: found in a wrong answer, they were memorised.
    examples: Sequence[object] = ()
    # Causes by a regular expression over "Class: message", for an exception raised or swallowed.
    symptoms: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not (isinstance(self.id, str) and self.id.isidentifier()):
            raise CourseError(
                f"O id {self.id!r} precisa ser o nome que o aluno define, como `calcular_frete`."
            )
        object.__setattr__(self, "checks", _checks(self.id, self.checks))
        if isinstance(self.hints, str):
            object.__setattr__(self, "hints", [self.hints])
        declared_by_caller(2).exercises[self.id] = self

    def _ipython_display_(self) -> None:
        """A cell that ends in a declaration shows nothing."""


def hidden(exercise_id: str, *checks: Check | Sequence[Check]) -> None:
    """More checks for an exercise. They count in class grading, and `verificar` runs none."""
    if not isinstance(exercise_id, str) or not checks:
        raise CourseError('`hidden` recebe o id e os critérios: `hidden("id", returns(...))`.')
    declared_by_caller().hidden.setdefault(exercise_id, []).extend(
        replace(each, label=each.label and hidden_twin(each.label))
        for each in _checks(exercise_id, checks)
    )


def hidden_twin(label: str) -> str:
    """The label of the same criterion on hidden values."""
    return label + _HIDDEN


def is_hidden(label: str) -> bool:
    return label.endswith(_HIDDEN)


def _checks(exercise_id: str, given: object) -> list[Check]:
    """Flattened, because `is_tool` gives two."""
    if isinstance(given, list | tuple):
        return [check for each in given for check in _checks(exercise_id, each)]
    if not isinstance(given, Check):
        raise CourseError(
            f"Entre os critérios de `{exercise_id}` há um `{type(given).__name__}`, e ali só cabe "
            'o que vem de `returns(...)`, `is_tool(...)` e afins, ou de `@criterion("rótulo")`.'
        )
    if inspect.iscoroutinefunction(given.run):
        raise CourseError(
            f"O critério “{given.label}” é `async def`. Escreva-o com `def`, e chame a resposta "
            "com `call(resposta, ...)`, que espera por ela."
        )
    return [given]
