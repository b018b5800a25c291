"""What a teacher would point at: the line by which a function left, and its variables there.

Tracing is slow, so it is only on while a check that has already failed runs once more.
"""

import ast
import dis
import inspect
import io
import itertools
import linecache
import re
import sys
import threading
import tokenize
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from types import CodeType, FrameType
from typing import Any

from grader.engine.learner_code import is_a_librarys, is_learners
from grader.engine.redaction import redacted_code
from grader.engine.values import listed, variable
from grader.text import clip

_MOST_VARIABLES = 4
_LONGEST_STATEMENT = 12
# Python raises these in the ordinary course of a `for` or an `await`.
_ROUTINE = (StopIteration, StopAsyncIteration, GeneratorExit)
_DATA = (str, bytes, int, float, list, tuple, dict, set, type(None))


@dataclass(frozen=True)
class Line:
    number: int
    text: str

    @classmethod
    def at(cls, code: CodeType, number: int) -> "Line":
        """The statement that starts there, when it is a simple one that spans a few lines."""
        lines = linecache.getlines(code.co_filename)[number - 1 : number + _LONGEST_STATEMENT]
        text = _uncommented("".join(lines[:1]))
        for count in range(1, len(lines) + 1):
            with suppress(SyntaxError, ValueError):
                statement = ast.parse("".join(lines[:count]).strip()).body
                if count > 1 and statement and not hasattr(statement[0], "body"):
                    text = ast.unparse(statement[0])
                break
        number += code.co_filename == "<timed exec>"  # `%%time` compiles the cell without its line.
        return cls(number, redacted_code(" ".join(text.replace("`", "'").split())))

    def __str__(self) -> str:
        return f"{self.number}: `{clip(self.text, 120)}`" if self.text else str(self.number)


def _uncommented(line: str) -> str:
    """A starter's "troque os três pontos" outlives the dots, and is no evidence of anything."""
    with suppress(SyntaxError, tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(line).readline):
            if token.type == tokenize.COMMENT:
                return line[: token.start[1]]
    return line


@dataclass(frozen=True)
class Trace:
    """How one call of the learner's code went."""

    function: str = ""
    line: Line | None = None
    # It reached its end with no `return`.
    fell_off: bool = False
    variables: Mapping[str, str] = field(default_factory=dict)
    swallowed: tuple[BaseException, Line] | None = None
    codes: frozenset[CodeType] = frozenset()
    # It returned something that checks go on to use, such as an agent.
    built: bool = False

    def wrote(self, pattern: str) -> bool:
        """Whether the regular expression is found in a function that ran, comments aside."""
        return any(re.search(pattern, _source(code)) for code in self.codes)

    @property
    def compares_text_with_is(self) -> bool:
        return any(
            one.opname == "LOAD_CONST" and isinstance(one.argval, str) and other.opname == "IS_OP"
            for code in self.codes
            for one, other in itertools.pairwise(dis.get_instructions(code))
        )


def _source(code: CodeType) -> str:
    # `inspect.getsource` would first resolve the path of every module that is loaded.
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    with suppress(SyntaxError, tokenize.TokenError):
        return re.sub(r'(?s)""".*?"""|#[^\n]*', "", "".join(inspect.getblock(lines)))
    return ""


def described(variables: Mapping[str, str]) -> str:
    pairs = [f"{name} = {value}" for name, value in variables.items()]
    return listed(pairs, width=140) if pairs else ""


def variables_at(frame: FrameType, line: Line) -> dict[str, str]:
    """Those that the line names, for a line that raised."""
    named = re.findall(r"(?<![\w.])\w+", line.text)
    shown = {name: value for name, value in _variables(frame).items() if name in named}
    return dict(list(shown.items())[:_MOST_VARIABLES])


def _variables(frame: FrameType) -> dict[str, str]:
    code = frame.f_code
    # A list or a dict kept outside the function is one that it may change.
    outer = {name: frame.f_globals.get(name) for name in code.co_names}
    values = {n: v for n, v in outer.items() if type(v) in (list, dict, set)} | {**frame.f_locals}
    return {
        name: text
        for name, value in values.items()
        if name.isidentifier() and name != "_" and (text := variable(name, value)) not in ("", name)
    }


class _Frame:
    """The trace function of one frame of the learner's."""

    def __init__(self, tracer: "_Tracer", frame: FrameType) -> None:
        self._tracer = tracer
        callers = (caller for caller, _ in traceback.walk_stack(frame.f_back))
        nested = any(isinstance(caller.f_trace, _Frame) for caller in callers)
        name = frame.f_code.co_name
        # A decorator of the learner's says less than the function that it wraps.
        self._reports = name == tracer.name or not (nested or name.endswith(("comp>", "expr>")))
        self._on_entry = _variables(frame) if self._reports else {}
        self._returning: int | None = None
        self._raised: tuple[BaseException, int] | None = None
        self._exits_before = tracer.exits_by_name

    def __call__(self, frame: FrameType, event: str, value: Any) -> "_Frame":
        code = frame.f_code
        if event == "line":
            # The last line to run may be a `with` or a `finally`, on the way out from this one.
            if re.match(r"\s*return\b", linecache.getline(code.co_filename, frame.f_lineno)):
                self._returning = frame.f_lineno
        elif event == "exception" and not isinstance(value[1], _ROUTINE):
            self._returning, self._raised = None, (value[1], frame.f_lineno)
        elif event == "return" and dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN"):
            self._left(frame, value)
        return self

    def _left(self, frame: FrameType, value: object) -> None:
        tracer, code = self._tracer, frame.f_code
        if self._raised and not tracer.trace.swallowed:
            error, number = self._raised
            tracer.trace = replace(tracer.trace, swallowed=(error, Line.at(code, number)))
        by_name = code.co_name == tracer.name
        if not self._reports or (not by_name and tracer.exits_by_name > self._exits_before):
            return
        tracer.exits_by_name += by_name
        line = Line.at(code, self._returning or frame.f_lineno)
        changed = [item for item in _variables(frame).items() if item not in self._on_entry.items()]
        named = re.findall(r"\w+", line.text)
        telling = sorted(changed, key=lambda item: item[0] in named)[-_MOST_VARIABLES:]
        is_def = code.co_name != "<lambda>" and not code.co_flags & inspect.CO_GENERATOR
        tracer.trace = replace(
            tracer.trace,
            function=code.co_name,
            line=line,
            fell_off=value is None and is_def and bool(line.text) and "return" not in named,
            variables=dict(item for item in changed if item in telling),
            built=not isinstance(value, _DATA),
        )


class _Tracer:
    def __init__(self, name: str) -> None:
        self.name = name
        self.trace = Trace()
        self.earlier = Trace()
        self.exits_by_name = 0

    def __call__(self, frame: FrameType, event: str, value: object) -> Any:
        code = frame.f_code
        if not is_learners(code) or not code.co_flags & inspect.CO_OPTIMIZED:
            return None
        # Libraries write functions with `exec` too, but not beside the answer.
        if code.co_filename == "<string>" and self.name not in frame.f_globals:
            return None
        if code not in self.trace.codes:
            self.trace = replace(self.trace, codes=self.trace.codes | {code})
        return frame.f_trace or _Frame(self, frame)  # A coroutine enters again after each wait.


_tracer: _Tracer | None = None


def _past_libraries(tracer: _Tracer) -> Callable[[FrameType, str, object], Any]:
    """An agent's run makes tens of thousands of calls, so each has to cost next to nothing."""
    libraries: set[str] = set()

    def on_call(frame: FrameType, event: str, value: object) -> Any:
        path = frame.f_code.co_filename
        if path in libraries:
            return None
        if is_a_librarys(path):
            libraries.add(path)
        return tracer(frame, event, value)

    return on_call


@contextmanager
def tracing(name: str) -> Iterator[None]:
    """Watch the learner's code, here and in new threads. `name` is the answer's."""
    global _tracer
    usual = sys.gettrace(), threading.gettrace()
    _tracer = _Tracer(name)
    on_call = _past_libraries(_tracer)
    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(usual[0])
        threading.settrace(usual[1])
        _tracer = None


def begin_call() -> None:
    if _tracer:
        if _tracer.trace.codes:
            _tracer.earlier = _tracer.trace
        _tracer.trace = Trace()


def latest_call() -> Trace:
    """Empty until the check has failed and is run again, so use it for causes, never verdicts."""
    if not _tracer:
        return Trace()
    ran_nothing = not _tracer.trace.codes
    return _tracer.earlier if ran_nothing and _tracer.earlier.built else _tracer.trace
