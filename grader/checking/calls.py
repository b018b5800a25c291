"""Calling the learner's code, and putting its exceptions into words."""

import copy
import inspect
import linecache
import sys
import traceback
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from grader.checking.exercise import Mistake
from grader.checking.guard import AskedForInput, Stop
from grader.checking.learner_code import is_learners
from grader.checking.values import clip, show_arguments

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
    summary = " ".join(traceback.format_exception_only(error)[0].replace("`", "'").split())
    return f"seu código levantou `{clip(summary)}`."


def _place(error: BaseException) -> str:
    frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
    for code, number in reversed(frames):
        if is_learners(code):
            text = clip(linecache.getline(code.co_filename, number).strip(), 120)
            return f"\nLinha {number}: `{text}`" if text else f"\nFoi na linha {number}."
    return ""


def call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call the learner's code, sync or async. Whatever it raises comes out as a `Crash`."""
    try:
        value = function(*args, **kwargs)
        if inspect.isawaitable(value):
            import asyncio

            return asyncio.run(_awaited(value))
        return value
    except (Stop, Mistake):  # A check's own props may raise a Mistake from inside the answer.
        raise
    except BaseException as error:
        raise Crash(error) from None


async def _awaited(value: Awaitable[Any]) -> Any:
    return await value


def is_langchain_tool(value: object) -> bool:
    # Whoever made a tool has imported this module, so a plain function never pays for the import.
    tools = sys.modules.get("langchain_core.tools.base")
    return tools is not None and isinstance(value, tools.BaseTool)


def invoke_tool(tool: Any, tool_input: Any) -> Any:
    """Run a tool, sync or async, on a dict of arguments or on a whole tool call."""
    try:
        return call(tool.invoke, copy.deepcopy(tool_input))
    except Crash as crash:
        if not isinstance(crash.error, NotImplementedError):
            raise
    return call(tool.ainvoke, copy.deepcopy(tool_input))


def use(answer: Any, arguments: Mapping[str, object], next_step: str = "") -> Any:
    """Run a tool by its parameters' names, or a function by their order, on copies."""
    try:
        if is_langchain_tool(answer):
            return invoke_tool(answer, dict(arguments))
        return call(answer, *copy.deepcopy(list(arguments.values())))
    except Crash as crash:
        raise Crash(crash.error, show_arguments(arguments), next_step) from None
