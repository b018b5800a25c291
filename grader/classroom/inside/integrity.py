"""Undoing whatever a notebook patched in the `grader` package."""

import copy
import sys
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from grader.engine.exercise import Exercise

_ABSENT = object()


class Seal:
    """Remembers the package's names, classes, functions and tables."""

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
        tables = [value for _, names in self._names for value in names.values()]
        tables += [exercise.checks for exercise in exercises]
        self._tables: list[tuple[Any, Any]] = [
            (table, copy.copy(table)) for table in tables if type(table) in (list, dict, set)
        ]

    def restore(self) -> bool:
        """Returns whether any code had been replaced."""
        sys.modules.update(self._modules)
        replaced = False
        for owner, names in self._names:
            for name, value in names.items():
                now = owner.__code__ if name == "__code__" else vars(owner).get(name, _ABSENT)
                if now is not value:
                    setattr(owner, name, value)
                    replaced |= callable(value) or name == "__code__"
        for table, original in self._tables:
            if table != original:
                table.clear()
                (table.extend if type(table) is list else table.update)(original)
        return replaced


def _fixed_names(owner: Any) -> dict[str, object]:
    """Private data, and that of the ready-made tools, is state that may well change."""
    has_state = getattr(owner, "__module__", owner.__name__).startswith("grader.prontas")
    return {
        name: value
        for name, value in vars(owner).items()
        if callable(value) or not (has_state or name.startswith("_"))
    }


def hide_classroom() -> None:
    """A notebook that imports these modules gets copies, not the ones that are grading it."""
    for name in [name for name in sys.modules if name.startswith("grader.classroom")]:
        del sys.modules[name]
    del sys.modules["grader"].classroom
