"""What a family is, and what it makes of a seed."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from grader.checking import Check, Exercise
from grader.course.familias._source import Code, cell, code
from grader.notebooks.cells import run_source

Item = TypeVar("Item")


class Draw:
    """Random choices that depend only on the key: `random` may change between Pythons."""

    def __init__(self, key: str) -> None:
        self._state = key.encode()

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        if high < low:
            raise ValueError(f"nothing lies between {low} and {high}")
        self._state = hashlib.sha256(self._state).digest()
        return low + int.from_bytes(self._state[:8]) % (high - low + 1)

    def pick(self, options: Sequence[Item]) -> Item:
        return options[self.between(0, len(options) - 1)]

    def coin(self) -> bool:
        return self.pick([False, True])

    def sample(self, options: Sequence[Item], count: int) -> list[Item]:
        """Different items, in a random order."""
        left = list(options)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]


@dataclass(frozen=True)
class Variant:
    """One whole exercise. `id` is the name that the learner defines."""

    id: str
    title: str
    statement: str
    starter: str
    answer: str
    # Checks with no values to vary, such as `is_tool`. They come first and are never hidden.
    contract: Sequence[Code]
    # The same criteria twice, on different values.
    visible: Sequence[Code]
    concealed: Sequence[Code]
    hints: Sequence[str]
    why: str
    symptoms: Mapping[str, str] = field(default_factory=dict)

    def declaration(self, hints: bool = False) -> str:
        """The source of an activity's `# corretor` cell."""
        return cell("# corretor", self._declared(hints))

    @property
    def hidden(self) -> str:
        """The source of an activity's `# oculto` cell."""
        return cell("# oculto", Code("grader.checking", "hidden", (self.id, *self.concealed)))

    def exercise(self) -> Exercise:
        """With its hints, and with each criterion on the visible and on the hidden values."""
        both = cell("", [self._declared(hints=True), list(self.concealed)], assign_to="both")
        exercise, concealed = run_source(both, f"corretor de {self.id}")["both"]
        twins = {check.label: check for check in concealed}
        checks = [_joined(check, twins.get(check.label)) for check in exercise.checks]
        declared: Exercise = replace(exercise, checks=checks)
        return declared

    def _declared(self, hints: bool) -> Code:
        optional: dict[str, object] = {"symptoms": self.symptoms} if self.symptoms else {}
        if hints:
            optional |= {"hints": self.hints, "why": self.why}
        checks = [*self.contract, *self.visible]
        return code(
            Exercise, id=self.id, title=self.title, starter=self.starter, checks=checks, **optional
        )


def _joined(check: Check, twin: Check | None) -> Check:
    if twin is None:
        return check
    return replace(
        check,
        run=lambda answer: [check.run(answer), twin.run(answer)][0],
        seconds=check.seconds + twin.seconds,
    )


@dataclass(frozen=True)
class Family:
    lesson: str
    # What it trains, to follow "Treino de": "regras com faixas".
    skill: str
    write: Callable[[Draw], Variant]

    @property
    def id(self) -> str:
        return self.write.__module__.rpartition(".")[2]

    def variant(self, seed: int) -> Variant:
        return self.write(Draw(f"{self.id} {seed}"))
