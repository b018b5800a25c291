"""Putting the learner's exceptions into words."""

import linecache
import traceback
from typing import Any

from grader.engine.exercise import Mistake
from grader.engine.guard import AskedForInput
from grader.engine.learner_code import is_learners
from grader.text import clip, summary_of

_NEXT_STEPS: dict[type[BaseException], str] = {
    UnboundLocalError: "Há um caminho do código em que essa variável não recebe valor.",
    NameError: "Confira a grafia desse nome e se a célula que o define ou importa já rodou.",
    RecursionError: "A função chama a si mesma sem parar.",
}


class Crash(Mistake):
    """The learner's code raised `error`. Left uncaught by a check, it fails the criterion."""

    def __init__(self, error: BaseException, context: str = "", next_step: str = "") -> None:
        self.error = error
        event = _event(error)
        opening = f"{context}, {event}" if context else event[0].upper() + event[1:]
        usual = (step for kind, step in _NEXT_STEPS.items() if isinstance(error, kind))
        super().__init__(opening + _place(error), next(usual, next_step))

    @property
    def refused_by_schema(self) -> bool:
        return _refused_by_schema(self.error)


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
    return f"seu código levantou `{summary_of(error)}`."


def _place(error: BaseException) -> str:
    frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
    for code, number in reversed(frames):
        if is_learners(code):
            text = clip(linecache.getline(code.co_filename, number).strip(), 120)
            return f"\nLinha {number}: `{text}`" if text else f"\nFoi na linha {number}."
    return ""
