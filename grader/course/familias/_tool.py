"""A variant whose answer is one tool: its sources, and its cases as that answer works them out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader.checking import is_tool, refuses
from grader.course.familias._cases import gives
from grader.course.familias._snippets import block, defined
from grader.course.familias._source import Code, code

_IMPORT = "from langchain_core.tools import tool\n"
Row = Sequence[object]


@dataclass(frozen=True)
class ToolDraft:
    name: str
    parameters: Mapping[str, type]
    returns: str
    description: str
    body: str
    # Data that the starter gives, above the function.
    given: str = ""
    # A cause, and the body of an answer that makes that mistake.
    slips: Mapping[str, str] = field(default_factory=dict)
    # Of the standard library, for the answer alone.
    imports: str = ""

    @property
    def signature(self) -> str:
        typed = ", ".join(f"{name}: {kind.__name__}" for name, kind in self.parameters.items())
        return f"{self.name}({typed})"

    @property
    def starter(self) -> str:
        return f"{self._opening}{self._bare_def}    ...\n"

    @property
    def answer(self) -> str:
        body = block(f'"""{self.description}"""\n{self.body.strip()}')
        opening = f"{self.imports}\n\n{self._opening}".lstrip()
        return f"{opening}@tool\ndef {self.signature} -> {self.returns}:\n{body}\n"

    @property
    def contract(self) -> list[Code]:
        return [*code(is_tool, self.name, **self.parameters)]

    def __call__(self, *arguments: object) -> Any:
        """What the answer gives."""
        return _rounded(self._right(*arguments))

    def gives(self, label: str, *rows: Row, passive: bool = False) -> Code:
        """A criterion: on each row of arguments, the learner's tool gives what the answer does."""
        expected = [self(*row) for row in rows]
        slips = {
            cause: values
            for cause, wrong in self._wrong.items()
            if (values := [_rounded(wrong(*row)) for row in rows]) != expected
        }
        cases = zip(map(self.named, rows), expected, strict=True)
        options = {"slips": slips, "passive": passive}
        return code(gives, label, *cases, **{key: each for key, each in options.items() if each})

    def refuses(self, label: str, *rows: Row) -> Code:
        """A criterion: each row of arguments gets a readable error, returned or raised."""
        return code(refuses, label, *map(self.named, rows), may_raise=True)

    def named(self, row: Row) -> dict[str, object]:
        return dict(zip(self.parameters, row, strict=True))

    @property
    def _opening(self) -> str:
        return _IMPORT + (f"\n{self.given.strip()}\n" if self.given else "") + "\n\n"

    @property
    def _bare_def(self) -> str:
        return f"def {self.name}({', '.join(self.parameters)}):\n"

    @cached_property
    def _right(self) -> Any:
        return self._function(self.body)

    @cached_property
    def _wrong(self) -> dict[str, Callable[..., object]]:
        return {cause: self._function(body) for cause, body in self.slips.items()}

    def _function(self, body: str) -> Any:
        """Without `@tool`, so that making a variant loads no LangChain."""
        return defined(self._bare_def + block(body), self.name, **self._data)

    @cached_property
    def _data(self) -> dict[str, Any]:
        names: dict[str, Any] = {}
        exec(f"{self.imports}\n{self.given}", names)
        return names


def _rounded(value: object) -> object:
    """The last digits of a `sum` of floats differ between Pythons."""
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [*map(_rounded, value)]
    return round(value, 4) if isinstance(value, float) else value
