"""Whether an answer is still the starter, comments and layout aside.

Only the object is at hand, not its source, so the starter is run and the two are compared by shape.
"""

import bisect
import dis
import functools
import inspect
import typing
from collections.abc import Mapping
from enum import Enum
from types import CodeType, FunctionType
from typing import Any

from grader.engine.learner_code import captured, globals_used, is_learners, methods
from grader.engine.values import is_langchain_tool
from grader.notebooks.cells import run_source

# The compiler adds or picks these by line breaks, or by what else was compiled with the function.
_LAYOUT = {"NOP", "PUSH_NULL", "EXTENDED_ARG"}
_SAME_AS = {"LOAD_METHOD": "LOAD_ATTR"}
_FUSED = {"LOAD_FAST_LOAD_FAST", "STORE_FAST_LOAD_FAST", "STORE_FAST_STORE_FAST"}


@functools.cache
def _starter(source: str, name: str) -> tuple[object, "_Shapes"]:
    namespace = run_source(source, f"início de {name}")
    shapes = _Shapes(frozenset(namespace))
    return shapes.of(namespace[name]), shapes


def is_starter(answer: object, source: str, name: str) -> bool:
    shape, starters = _starter(source, name)
    try:
        return _Shapes(starters.names, starters.outlines).of(answer) == shape
    except _Differs:
        return False


class _Differs(Exception):
    """Most answers show it by their names alone, before any bytecode is read."""


def _hints(owner: Any) -> dict[str, Any]:
    """Resolved, because an earlier cell may have postponed annotations for the whole notebook."""
    try:
        return typing.get_type_hints(owner, include_extras=True)
    except (NameError, TypeError, SyntaxError):
        return dict(owner.__annotations__)


class _Shapes:
    """Describes values by content, following the names that the starter's cell defines."""

    def __init__(self, names: frozenset[str], expected: set[object] | None = None) -> None:
        self.names = names
        self.expected = expected
        self.outlines: set[object] = set()
        self.open: set[int] = set()

    def of(self, value: object) -> object:
        if id(value) in self.open:
            return "cycle"
        self.open.add(id(value))
        shape = self._describe(value)
        self.open.remove(id(value))
        return shape

    def _describe(self, value: Any) -> object:
        if isinstance(value, str | bytes | int | float | Enum | None) or value is ...:
            return repr(value)
        if isinstance(value, Mapping):
            return {repr(key): self.of(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value).__name__, [self.of(item) for item in value]
        if isinstance(value, set | frozenset):
            return sorted(map(repr, value))
        if isinstance(value, CodeType):
            return self._code(value)
        if isinstance(value, FunctionType):
            return self._function(value) if is_learners(value.__code__) else value.__qualname__
        if typing.get_origin(value):
            return repr(typing.get_origin(value)), self.of(typing.get_args(value))
        if isinstance(value, type):
            return self._class(value)
        if is_langchain_tool(value):
            # Fields only: a tool gains cached attributes the first time that it runs.
            fields = {name: getattr(value, name) for name in type(value).model_fields}
            fields["description"] = value.description.split()
            return self.of(type(value)), self.of(fields)
        if inspect.ismodule(value):
            return value.__name__
        text = repr(value)
        return self.of(type(value)), None if " at 0x" in text else text

    def _function(self, function: FunctionType) -> object:
        code, hints = self.of(function.__code__), _hints(function)
        used = {name: v for name, v in globals_used(function).items() if name in self.names}
        words = (function.__doc__ or "").split()
        return words, code, self.of([hints, captured(function), used])

    def _class(self, kind: type) -> object:
        if kind.__name__ not in self.names and not hasattr(kind, "model_fields"):
            return kind.__name__
        public = {name: v for name, v in vars(kind).items() if not name.startswith("_")}
        fields = {
            name: (field.annotation, field.default, field.description, field.metadata, field.alias)
            for name, field in getattr(kind, "model_fields", {}).items()
        }
        bases = [base.__name__ for base in kind.__mro__]
        # A library's class is the same object on both sides: its name is enough.
        if kind.__module__.partition(".")[0] in {"langchain_core", "langchain", "pydantic"}:
            return bases, self.of(fields) if kind.__module__.endswith("pydantic") else None
        hints = {} if fields else _hints(kind)
        return bases, (kind.__doc__ or "").split(), self.of([public, methods(kind), fields, hints])

    def _code(self, code: CodeType) -> object:
        self.outlines.add(outline := (code.co_varnames, frozenset(code.co_names)))
        if self.expected is not None and outline not in self.expected:
            raise _Differs
        steps: list[tuple[int, str, Any]] = []
        for step in dis.get_instructions(code):
            if step.opname in _FUSED:
                first, second = step.opname.split("_FAST")[:2]
                steps.append((step.offset, f"{first}_FAST", step.argval[0]))
                steps.append((step.offset, f"{second[1:]}_FAST", step.argval[1]))
            elif (step.opname, step.argval) == ("STORE_NAME", "__firstlineno__"):
                steps.pop()  # From Python 3.13, a class's body stores the line that it begins on.
            elif step.opname not in _LAYOUT:
                argument = code.co_consts[step.arg or 0] if step.opcode in dis.hasconst else None
                name = _SAME_AS.get(step.opname, step.opname)
                steps.append((step.offset, name, step.argval if argument is None else argument))
        offsets = [offset for offset, _, _ in steps]
        body = [
            (name, bisect.bisect_left(offsets, argument))
            if dis.opmap[name] in dis.hasjrel
            else (name, self.of(argument))
            for _, name, argument in steps
        ]
        # No instruction marks a `try`: a table says where each one's exceptions go.
        entries = dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
        handlers = [
            [bisect.bisect_left(offsets, e.target) for e in entries if e.start <= offset < e.end]
            for offset in offsets
        ]
        kind = code.co_flags & (inspect.CO_COROUTINE | inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
        return code.co_name, code.co_varnames, code.co_argcount, kind, body, handlers
