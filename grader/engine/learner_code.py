"""Telling the learner's code from the libraries', and looking inside it."""

import builtins
import dis
import functools
import importlib
import inspect
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType

from grader.notebooks.answers import SOLUTION_LABEL

_PACKAGE = str(Path(__file__).parents[1] / "_")[:-1]
_MOST_REACHED = 5_000
_LIBRARY_ROOTS = (
    sysconfig.get_path("stdlib"),
    _PACKAGE,
    "<frozen",
    f"<{SOLUTION_LABEL}",
)


def is_learners(code: CodeType) -> bool:
    name = code.co_filename
    if name.startswith(("<string>", "<attrs")):
        # Dataclasses and named tuples write their methods with `exec`, and so may a learner.
        return not code.co_name.startswith("__") and code.co_varnames[:1] != ("_cls",)
    return not is_a_librarys(name)


def is_ours(code: CodeType) -> bool:
    return code.co_filename.startswith((_PACKAGE, f"<{SOLUTION_LABEL}"))


def is_a_librarys(path: str) -> bool:
    return path.startswith(_LIBRARY_ROOTS) or "site-packages" in path or "dist-packages" in path


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def globals_used(function: FunctionType) -> dict[str, object]:
    """The module-level values and built-ins that the function names."""
    scope, names = function.__globals__, _global_names(function.__code__)
    return {name: scope.get(name, vars(builtins).get(name)) for name in names}


@functools.lru_cache(maxsize=256)
def _global_names(outer: CodeType) -> list[str]:
    steps = (step for code in nested(outer) for step in dis.get_instructions(code))
    return [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]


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


def reachable(answer: object) -> list[object]:
    """The answer, the learner's functions that it leads to, and the values that those name."""
    found, seen = [answer], {id(answer)}
    for value in found:
        for part in _parts(value):
            if id(part) not in seen and len(found) < _MOST_REACHED:
                seen.add(id(part))
                found.append(part)
    return found


def names_used(answer: object) -> set[str]:
    """The globals, attributes and modules that the answer and the learner's helpers name."""
    codes = [value.__code__ for value in reachable(answer) if isinstance(value, FunctionType)]
    return {
        name
        for code in filter(is_learners, codes)
        for each in nested(code)
        for name in each.co_names
    }


def is_ready_made(answer: object, name: str) -> bool:
    """Whether the answer is the course's own, or hands its work to the course's answer."""
    found = reachable(answer)
    codes = [value.__code__ for value in found if isinstance(value, FunctionType)]
    ours = list(filter(is_ours, codes))
    if not any(map(is_learners, codes)) and not isinstance(answer, dict | list | tuple):
        return bool(ours)
    return any(code.co_filename == f"<{SOLUTION_LABEL}{name}>" for code in ours)


def _from_our_modules(function: FunctionType, used: Iterable[object]) -> list[object]:
    """What the function takes from this package through a module, or imports as it runs."""
    names = {name for code in nested(function.__code__) for name in code.co_names}
    if not any(name.startswith("grader") for name in names) and not any(
        inspect.ismodule(value) and value.__name__.startswith("grader") for value in used
    ):
        return []
    for name in names:
        if name.startswith("grader.prontas."):
            with suppress(ImportError):
                importlib.import_module(name)
    modules = [module for name, module in sys.modules.items() if name.startswith("grader.prontas.")]
    return [getattr(module, name, None) for module in modules for name in names]


def _parts(value: object) -> list[object]:
    if isinstance(value, FunctionType):
        if not is_learners(value.__code__):
            return [getattr(value, "__wrapped__", None)]
        constants = [c for code in nested(value.__code__) for c in code.co_consts]
        used = [*captured(value), *globals_used(value).values()]
        return [*constants, *used, *_from_our_modules(value, used)]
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
