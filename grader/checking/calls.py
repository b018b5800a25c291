"""Calling the learner's code."""

import copy
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from grader.engine.crash import Crash, during
from grader.engine.evidence import begin_call
from grader.engine.exercise import Mistake
from grader.engine.guard import Stop
from grader.engine.values import is_langchain_tool, show_arguments


def call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call the learner's code, sync or async. Whatever it raises comes out as a `Crash`."""
    begin_call()
    try:
        value = function(*args, **kwargs)
        if inspect.isawaitable(value):
            import asyncio

            with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
                return runner.run(_awaited(value))
        return value
    except (Stop, Mistake):  # A check's own props may raise a Mistake from inside the answer.
        raise
    except BaseException as error:
        raise Crash(error) from None


async def _awaited(value: Awaitable[Any]) -> Any:
    return await value


def invoke_tool(tool: Any, tool_input: Any) -> Any:
    """Run a tool, sync or async, on a dict of arguments or on a whole tool call."""
    try:
        return call(tool.invoke, copy.deepcopy(tool_input))
    except Crash as crash:
        if not isinstance(crash.error, NotImplementedError):
            raise
    return call(tool.ainvoke, copy.deepcopy(tool_input))


def use(answer: Any, arguments: Mapping[str, object], demand: str = "") -> Any:
    """Run a tool by its parameters' names, or a function by their order, on copies."""
    try:
        if is_langchain_tool(answer):
            return invoke_tool(answer, dict(arguments))
        return call(answer, *copy.deepcopy(list(arguments.values())))
    except Crash:
        with during(show_arguments(arguments), demand):  # Worded only when it is needed.
            raise
