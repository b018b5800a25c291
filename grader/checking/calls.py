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


def unshared(value: Any, memo: dict[int, Any] | None = None) -> Any:
    """A deep copy whose texts are new too, as a model's are: `is` must not pass for `==`."""
    memo, kind = {} if memo is None else memo, type(value)
    if kind is str:
        return value.encode(errors="surrogatepass").decode(errors="surrogatepass")
    if kind is tuple:
        return tuple(unshared(each, memo) for each in value)
    if kind not in (list, dict) or id(value) in memo:
        return copy.deepcopy(value, memo)
    made: Any = kind()
    memo[id(value)] = made
    if kind is list:
        made += [unshared(each, memo) for each in value]
    else:
        made |= {key: unshared(each, memo) for key, each in value.items()}
    return made


def invoke_tool(tool: Any, tool_input: Any) -> Any:
    """Run a tool, sync or async, on a dict of arguments or on a whole tool call."""
    try:
        return call(tool.invoke, unshared(tool_input))
    except Crash as crash:
        if not isinstance(crash.error, NotImplementedError):
            raise
    return call(tool.ainvoke, unshared(tool_input))


def use(answer: Any, arguments: Mapping[str, object], demand: str = "") -> Any:
    """Run a tool by its parameters' names, or a function by their order, on copies."""
    try:
        if is_langchain_tool(answer):
            return invoke_tool(answer, dict(arguments))
        return call(answer, *unshared(list(arguments.values())))
    except Crash:
        with during(show_arguments(arguments), demand):  # Worded only when it is needed.
            raise
