"""Telling the learner's code from the libraries', and looking inside it."""

import builtins
import dis
import functools
import inspect
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType

_LIBRARY_ROOTS = (
    sysconfig.get_path("stdlib"),
    str(Path(__file__).parents[1] / "_")[:-1],
    "<frozen",
)


def is_learners(code: CodeType) -> bool:
    name = code.co_filename
    return not (
        name.startswith(_LIBRARY_ROOTS) or "site-packages" in name or "dist-packages" in name
    )


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def globals_used(function: FunctionType) -> dict[str, object]:
    """The module-level values and built-ins that the function names."""
    scope = function.__globals__
    return {
        step.argval: scope.get(step.argval, vars(builtins).get(step.argval))
        for code in nested(function.__code__)
        for step in dis.get_instructions(code)
        if step.opname == "LOAD_GLOBAL"
    }


def captured(function: FunctionType) -> list[object]:
    """The values that the function carries: defaults and closure."""
    values = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    for cell in function.__closure__ or ():
        try:
            values.append(cell.cell_contents)
        except ValueError:  # Not assigned yet.
            continue
    return values


def methods(kind: type) -> dict[str, FunctionType]:
    """The functions that the learner wrote in a class or in its bases."""
    members = {name: value for base in reversed(kind.__mro__) for name, value in vars(base).items()}
    plain = {
        name: value.__func__ if isinstance(value, classmethod | staticmethod) else value
        for name, value in members.items()
    }
    return {
        name: value
        for name, value in plain.items()
        if isinstance(value, FunctionType) and is_learners(value.__code__)
    }


def reachable(answer: object, limit: int = 5_000) -> list[object]:
    """The answer, the learner's functions that it leads to, and the values that those name."""
    found, seen = [answer], {id(answer)}
    for value in found:
        for part in _parts(value):
            if id(part) not in seen and len(found) < limit:
                seen.add(id(part))
                found.append(part)
    return found


def _parts(value: object) -> list[object]:
    if isinstance(value, FunctionType):
        if not is_learners(value.__code__):
            return [getattr(value, "__wrapped__", None)]
        constants = [c for code in nested(value.__code__) for c in code.co_consts]
        return [*constants, *captured(value), *globals_used(value).values()]
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    if isinstance(value, functools.partial):
        return [value.func]
    if inspect.ismethod(value):
        return [value.__func__]
    if isinstance(value, type):
        return list(methods(value).values())
    if isinstance(value, str | int | float | CodeType | None) or inspect.ismodule(value):
        return []
    wrapped = ("func", "coroutine", "__wrapped__")
    return [type(value), *(inspect.getattr_static(value, name, None) for name in wrapped)]
