"""Undoing whatever a notebook patched in the code that grades it.

Data, and all that lessons hand to the student, stay as the notebook left them, as in a kernel.
"""

import sys
from collections.abc import Iterable
from types import FunctionType
from typing import Any

_GRADING = ("grader.engine", "grader.checking", "grader.review")


class Seal:
    def __init__(self, checks_from: Iterable[str]) -> None:
        """`checks_from` are the packages in which the lesson's own checks were written."""
        prefixes = (*_GRADING, *checks_from)
        self._modules = {n: module for n, module in sys.modules.items() if n.startswith(prefixes)}
        members = [
            value
            for name, module in self._modules.items()
            for value in vars(module).values()
            if isinstance(value, type | FunctionType) and value.__module__ == name
        ]
        owners = [*self._modules.values(), *(each for each in members if isinstance(each, type))]
        self._names: list[tuple[Any, str, object]] = [
            (owner, name, value)
            for owner in owners
            for name, value in vars(owner).items()
            if callable(value) or isinstance(value, property | int | float)
        ]
        self._codes = [(each, each.__code__) for each in members if type(each) is FunctionType]

    def restore(self) -> bool:
        """Returns whether anything had been replaced."""
        sys.modules.update(self._modules)
        changed = [each for each in self._names if vars(each[0]).get(each[1]) is not each[2]]
        changed += [(f, "__code__", code) for f, code in self._codes if f.__code__ is not code]
        for owner, name, value in changed:
            setattr(owner, name, value)
        return bool(changed)


def hide_classroom() -> None:
    """A notebook that imports these modules gets copies, not the ones that are grading it."""
    for name in [name for name in sys.modules if name.startswith("grader.classroom")]:
        del sys.modules[name]
    del sys.modules["grader"].classroom
