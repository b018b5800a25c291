"""Whether an answer, and all that it leads to, is still exactly what it was."""

import enum
import gc
import operator
import re
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType

from grader.engine.learner_code import captured, is_learners, nested

_MOST_OBJECTS = 5_000
_LEAVES = (str, bytes, int, float, type(None), type(...), range, enum.Enum, re.Pattern)
_CODE = (CodeType, ModuleType, BuiltinFunctionType)
_CONTAINERS = (list, tuple, set, frozenset)
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8
_BOUNDARY = object()


class _Opaque(Exception):
    """The object keeps state where it cannot be seen."""


class Snapshot:
    """Holds the objects themselves, so that no address is reused while it lives."""

    def __init__(self, answer: object) -> None:
        self._objects: list[object] | None
        try:
            self._objects = _walk(answer)
        except Exception:  # In doubt, the answer is graded again.
            self._objects = None

    def same_as(self, other: "Snapshot") -> bool:
        mine, theirs = self._objects, other._objects
        if mine is None or theirs is None:
            return False
        return len(mine) == len(theirs) and all(map(operator.is_, mine, theirs))


def _walk(answer: object) -> list[object]:
    objects, seen = [answer], {id(_BOUNDARY)}
    for value in objects:
        if id(value) not in seen and not issubclass(type(value), _LEAVES + _CODE):
            seen.add(id(value))
            objects += [*_parts(value), _BOUNDARY]
            if len(objects) > _MOST_OBJECTS:
                raise _Opaque
    return objects


def _parts(value: object) -> list[object]:
    kind = type(value)
    if isinstance(value, FunctionType):
        if not is_learners(value.__code__):
            return [vars(value), *captured(value)]
        names = [name for code in nested(value.__code__) for name in code.co_names]
        used = [value.__globals__.get(name, _BOUNDARY) for name in names]
        return [value.__code__, value.__doc__, vars(value), *captured(value), *used]
    if isinstance(value, type):
        if value.__module__ != "__main__":
            return []
        members = vars(value).items()
        own = [m for name, m in members if not name.startswith(("__", "_abc")) or callable(m)]
        return [*value.__bases__, *own]
    if kind is dict and isinstance(value, dict):
        return [*value, *value.values()]
    in_python = kind.__flags__ & _HEAP_TYPE and not kind.__flags__ & _IMMUTABLE_TYPE
    if kind in _CONTAINERS or in_python or callable(value):
        return gc.get_referents(value)
    raise _Opaque
