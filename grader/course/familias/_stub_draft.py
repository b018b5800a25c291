"""A variant whose answer is a plain function: its sources, and its scenes as it plays them."""

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from grader.checking import is_function
from grader.course.familias._family import Variant
from grader.course.familias._snippets import defined, function
from grader.course.familias._source import Code, code
from grader.course.familias._stubs import Refusal, acts, is_refusal, play

Row = Sequence[object]
PEOPLE = ["ana", "beto", "caio", "dora", "edu", "flora", "gil", "iara"]


@dataclass(frozen=True)
class StubDraft:
    name: str
    parameters: Sequence[str]
    lines: Sequence[str]
    # The starter brings them too.
    imports: str = ""

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    @cached_property
    def function(self) -> Any:
        return self._compiled(self._source)

    def acts(
        self,
        label: str,
        *rows: Row,
        quotes: Sequence[str] = (),
        secrets: Sequence[str] = (),
        slip: tuple[str, str, str] | None = None,
    ) -> Code:
        """A criterion: on each row of arguments, the learner's function does as the answer does.

        An error must have those `quotes` that the answer's has, and no `secrets` that it lacks.
        `slip` is a cause, and the replacement (old, new) that puts that mistake in the answer.
        """
        given = [dict(zip(self.parameters, row, strict=True)) for row in rows]

        def outcome(function: Callable[..., Any], row: Mapping[str, object]) -> tuple[Any, Any]:
            log, result = play(function, row)
            if is_refusal(result):
                said = str(result)
                result = Refusal(
                    [each for each in quotes if each in said],
                    [each for each in secrets if each not in said],
                )
            return log, result

        right = [outcome(self.function, row) for row in given]
        slips = {}
        if slip:
            cause, old, new = slip
            mistaken = self._compiled(self._source.replace(old, new))
            if (wrong := [outcome(mistaken, row) for row in given]) != right:
                slips[cause] = wrong
        return scenes(label, [(row, *each) for row, each in zip(given, right, strict=True)], slips)

    def variant(
        self,
        title: str,
        statement: str,
        criteria: Callable[[], list[Code]],
        hints: Sequence[str],
        why: str,
        symptoms: Mapping[str, str] | None = None,
    ) -> Variant:
        opening = f"{self.imports}\n\n\n" if self.imports else ""
        return Variant(
            id=self.name,
            title=title,
            statement=statement,
            starter=f"{opening}def {self.signature}:\n    ...\n",
            answer=opening + self._source,
            contract=[code(is_function, *self.parameters)],
            visible=criteria(),
            concealed=criteria(),
            hints=hints,
            why=why,
            symptoms=symptoms or {},
        )

    @property
    def _source(self) -> str:
        return function(f"def {self.signature}", *self.lines) + "\n"

    def _compiled(self, source: str) -> Any:
        """Without the imports, so that making a variant loads no LangChain."""
        return defined(source, self.name, Command=SimpleNamespace, re=re)


def scenes(
    label: str, rows: Sequence[tuple[Any, Any, Any]], slips: Mapping[str, object] | None = None
) -> Code:
    """The criterion of these (arguments, actions, result). It is passive if all are refusals."""
    passive = all(not actions and isinstance(result, Refusal) for _, actions, result in rows)
    options = {"slips": _coded(slips), "passive": passive}
    return code(acts, label, *_coded(rows), **{key: each for key, each in options.items() if each})


def _coded(value: Any) -> Any:
    """Each stub as the call that makes it."""
    kind = type(value)
    if kind is dict:
        return {key: _coded(each) for key, each in value.items()}
    if kind is list or kind is tuple:
        return kind(map(_coded, value))
    if dataclasses.is_dataclass(kind):
        return code(kind, *map(_coded, vars(value).values()))
    return value
