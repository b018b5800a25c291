"""Putting the learner's exceptions into words."""

import dis
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from grader.engine.evidence import Line, described, variables_at
from grader.engine.exercise import Mistake
from grader.engine.handed import in_learners_terms
from grader.engine.learner_code import is_learners
from grader.engine.redaction import redacted
from grader.engine.surroundings import AskedForInput
from grader.text import clip, summary_of


class Crash(Mistake):
    """The learner's code raised `error`. Left uncaught by a check, it fails the criterion."""

    def __init__(self, error: BaseException, context: str = "", cause: str = "") -> None:
        super().__init__("", cause, evidence=False)
        self.error = error
        self._account = _event(error) + _place(error)
        self.situate(context)

    def situate(self, context: str) -> None:
        account = self._account
        self.seen = f"{context}, {account}" if context else account[0].upper() + account[1:]

    @property
    def refused_by_schema(self) -> bool:
        return _refused_by_schema(self.error)

    @property
    def deliberate(self) -> bool:
        """Whether it came from a `raise` in the learner's own code."""
        place = self.error.__traceback__
        while place and place.tb_next:
            place = place.tb_next
        if not place or not is_learners(code := place.tb_frame.f_code):
            return False
        # `raise "texto"` ends in a TypeError of Python's, at the learner's own `raise`.
        misused = "must derive from BaseException" in str(self.error)
        return dis.opname[code.co_code[place.tb_lasti]] == "RAISE_VARARGS" and not misused


@contextmanager
def during(context: str, demand: str = "") -> Iterator[None]:
    """A crash in the block opens with `context`, as in "Com a lista vazia".

    `demand` says what was owed instead, and must hold whatever the exception.
    """
    try:
        yield
    except Crash as crash:
        crash.situate(context)
        crash.cause = crash.cause or demand
        raise


def quoted(error: BaseException) -> str:
    return f"`{clip(redacted(in_learners_terms(summary_of(error, 2_000), error)))}`"


def _refused_by_schema(error: BaseException) -> bool:
    frames = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
    return type(error).__name__ == "ValidationError" and "_parse_input" in frames


def _event(error: Any) -> str:
    if isinstance(error, AskedForInput):
        return "seu código chamou `input()`, mas os dados chegam pelos parâmetros."
    if isinstance(error, SystemExit):
        return "seu código chamou `exit()`. Para sair de uma função, use `return`."
    if _refused_by_schema(error):
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][:1])) or "a entrada"
        return f"o esquema da ferramenta recusou `{field}`: `{clip(first['msg'])}`."
    return f"seu código levantou {quoted(error)}."


def _place(error: BaseException) -> str:
    steps = [each for each in traceback.walk_tb(error.__traceback__) if is_learners(each[0].f_code)]
    if not steps:
        return ""
    (first, _), (frame, number) = steps[0], steps[-1]
    code = frame.f_code
    line = Line.at(code, number)
    variables = described(variables_at(frame, line))
    # Each cell counts its own lines.
    elsewhere = code.co_filename != first.f_code.co_filename
    opening = (
        f"Na célula de `{code.co_qualname.partition('.')[0]}`, linha" if elsewhere else "Linha"
    )
    return f"\n{opening} {line}" + (f", com {variables}." if variables else "")
