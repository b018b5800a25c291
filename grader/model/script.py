"""The scripted model: it says what it was told to, so that a grade never depends on a mood."""

import copy
import itertools
import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from grader.errors import CourseError
from grader.model import origin
from grader.model.wire import Completion, Json, assistant

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

    from grader.model.transport import Model


@dataclass(frozen=True)
class Call:
    """A tool call. `arguments` given as text are sent as they are, valid JSON or not."""

    name: str
    arguments: Json | str
    id: str | None = None


@dataclass(frozen=True)
class Reply:
    text: str = ""
    calls: Sequence[Call] = ()


Turn = str | Call | Reply | Sequence[Call]
Respond = Callable[[Json], Turn | Awaitable[Turn]]


class ScriptEnded(CourseError):
    def __init__(self, message: str = "O roteiro acabou, mas o modelo foi chamado de novo."):
        super().__init__(message)


class Script:
    """Plays `turns` in order, or whatever `respond` makes of each request.

    An async `respond` runs on the caller's loop under `ainvoke`, otherwise on a loop of its own.
    """

    def __init__(self, *turns: Turn, respond: Respond | None = None) -> None:
        self.requests: list[Json] = []
        self._turns = iter(turns)
        self._respond = respond or self._next_turn
        self._numbers = itertools.count(1)

    def model(self, **details: Any) -> "Model":
        """`details` replace those fields in every `Completion`: its `usage`, for one."""
        from grader.model.transport import Model, OfflineTransport

        def answer(request: Json) -> Completion:
            return replace(self._answer(request), **details)

        async def answer_async(request: Json) -> Completion:
            return replace(await self._answer_async(request), **details)

        return Model(details.get("label", origin.SCRIPT), OfflineTransport(answer, answer_async))

    def llm(self) -> "ChatOpenAI":
        return self.model().llm()

    def cerebro(self, mensagens: list[Json]) -> Json:
        return self._answer({"messages": mensagens}).message

    def _next_turn(self, request: Json) -> Turn:
        turn = next(self._turns, None)
        if turn is None:
            raise ScriptEnded
        return turn

    def _receive(self, request: Json) -> Turn | Awaitable[Turn]:
        self.requests.append(copy.deepcopy(request))
        return self._respond(request)

    def _answer(self, request: Json) -> Completion:
        turn = self._receive(request)
        return _play(_wait_for(turn) if isinstance(turn, Awaitable) else turn, self._numbers)

    async def _answer_async(self, request: Json) -> Completion:
        turn = self._receive(request)
        return _play(await turn if isinstance(turn, Awaitable) else turn, self._numbers)


def demonstration(turns: Sequence[Turn], repeat: bool) -> "ChatOpenAI":
    """A script that finds its place from the conversation, so that a cell can be run again."""
    from grader.model.transport import Model, OfflineTransport

    if not turns:
        raise CourseError('Um roteiro precisa de pelo menos um turno, como em `roteiro("Olá!")`.')
    replies = [_as_reply(turn) for turn in turns]

    def answer(request: Json) -> Completion:
        spoken = [message for message in request["messages"] if message["role"] == "assistant"]
        if len(spoken) >= len(replies) and not repeat:
            raise ScriptEnded(
                "O roteiro acabou, mas o modelo foi chamado de novo: acrescente um turno ou "
                "use `repetir=True`."
            )
        calls_made = sum(len(message.get("tool_calls") or []) for message in spoken)
        return _play(replies[min(len(spoken), len(replies) - 1)], itertools.count(calls_made + 1))

    return Model(origin.SCRIPT, OfflineTransport(answer)).llm()


def _as_reply(turn: Turn) -> Reply:
    if isinstance(turn, Reply):
        return turn
    if isinstance(turn, str):
        return Reply(turn)
    calls: list[Any] = list(turn) if isinstance(turn, list | tuple) else [turn]
    if not all(isinstance(call, Call) for call in calls):
        raise CourseError(
            "Cada turno de um roteiro é um texto, uma `chamada(...)` ou uma lista de chamadas."
        )
    return Reply(calls=calls)


def _play(turn: Turn, numbers: Iterator[int]) -> Completion:
    reply = _as_reply(turn)
    calls = [_wire_call(call, next(numbers)) for call in reply.calls]
    return Completion(
        origin.SCRIPT, assistant(reply.text, calls), "tool_calls" if calls else "stop"
    )


def _wire_call(call: Call, number: int) -> Json:
    given = call.arguments
    arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
    function = {"name": call.name, "arguments": arguments}
    return {"id": call.id or f"call_{number}", "type": "function", "function": function}


def _wait_for(turn: Awaitable[Turn]) -> Turn:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    async def wait() -> Turn:
        return await turn

    # A notebook's own thread already runs a loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, wait()).result()
