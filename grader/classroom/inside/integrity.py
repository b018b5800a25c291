"""Undoing whatever a notebook patched in the `grader` package."""

import sys
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from grader.checking.exercise import Exercise

_ABSENT = object()


class Seal:
    """Remembers the package's names, classes and functions, and the exercises' checks."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self._modules = {
            name: module
            for name, module in sys.modules.items()
            if name.startswith("grader.") and not name.startswith("grader.classroom")
        }
        members = [
            value
            for name, module in self._modules.items()
            for value in vars(module).values()
            if isinstance(value, type | FunctionType) and value.__module__ == name
        ]
        owners = [*self._modules.values(), *(each for each in members if isinstance(each, type))]
        self._names: list[tuple[Any, dict[str, object]]] = [
            (owner, _fixed_names(owner)) for owner in owners
        ]
        self._names += [(f, {"__code__": f.__code__}) for f in members if type(f) is FunctionType]
        self._checks = [(e.checks, list(e.checks)) for e in exercises if type(e.checks) is list]

    def restore(self) -> bool:
        """Returns whether anything had been changed."""
        sys.modules.update(self._modules)
        changed = False
        for owner, names in self._names:
            for name, value in names.items():
                now = owner.__code__ if name == "__code__" else vars(owner).get(name, _ABSENT)
                if now is not value:
                    setattr(owner, name, value)
                    changed = True
        for checks, original in self._checks:
            changed |= checks != original
            checks[:] = original
        return changed


def _fixed_names(owner: Any) -> dict[str, object]:
    """A private name that holds no code is state, which its module may well change."""
    return {
        name: value for name, value in vars(owner).items() if callable(value) or name[:1] != "_"
    }


def hide_classroom() -> None:
    """A notebook that imports these modules gets copies, not the ones that are grading it."""
    for name in [name for name in sys.modules if name.startswith("grader.classroom")]:
        del sys.modules[name]
    del sys.modules["grader"].classroom
