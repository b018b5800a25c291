"""Real agents over a scripted model, which note how they were run.

The graph is compiled once and keeps nothing: the model finds its place from the conversation.
"""

import asyncio
import copy
import functools
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any, NamedTuple

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver

from grader.course.aula20._scripts import INTERNAL_NOTE, KEY, PLAIN, REFUNDS, SCRIPTS, Speech


class FalhaDoModelo(Exception):
    """Named for the learner, who sees it on the card."""

    __module__ = "builtins"


def _next_speech(messages: list[Any]) -> tuple[Speech, list[Any]]:
    asked = max((at for at, each in enumerate(messages) if each.type == "human"), default=0)
    turns = SCRIPTS.get(messages[asked].text, [Speech([PLAIN])]) if messages else [Speech([PLAIN])]
    speech = turns[min(sum(each.type == "ai" for each in messages[asked:]), len(turns) - 1)]
    ids = (f"{len(messages)}-{at}" for at in range(len(speech.calls)))
    return speech, [{"name": name, "args": {}, "id": next(ids)} for name in speech.calls]


class _Model(BaseChatModel):
    """A `ChatOpenAI` would cost as much as all the rest of a run."""

    @property
    def _llm_type(self) -> str:
        return "roteiro"

    def bind_tools(self, *_: Any, **__: Any) -> Any:
        return self

    def _generate(self, messages: list[Any], *_: Any, **__: Any) -> ChatResult:
        speech, calls = _next_speech(messages)
        if speech.fails:
            raise FalhaDoModelo(KEY)
        message = AIMessage("".join(speech.pieces), tool_calls=calls)
        return ChatResult(generations=[ChatGeneration(message=message)])

    def _stream(self, messages: list[Any], *_: Any, **__: Any) -> Iterator[ChatGenerationChunk]:
        speech, calls = _next_speech(messages)
        *most, last = speech.pieces
        for piece in most:
            yield ChatGenerationChunk(message=AIMessageChunk(content=piece))
        yield ChatGenerationChunk(message=AIMessageChunk(content=last, tool_calls=calls))
        if speech.fails:
            raise FalhaDoModelo(KEY)


class _Memory(InMemorySaver):
    async def aget_tuple(self, config: Any) -> Any:
        raise NotImplementedError("The SqliteSaver does not support async methods.")


@functools.cache
def _graph() -> Any:
    schema = {"type": "object", "properties": {}}
    tools = [
        StructuredTool(name=name, description=name, args_schema=schema, func=lambda: INTERNAL_NOTE)
        for name in ("consultar", "reembolsar")
    ]
    approval: Any = HumanInTheLoopMiddleware({"reembolsar": True})
    return create_agent(_Model(), tools, middleware=[approval])


def thread(name: str) -> dict[str, Any]:
    return {"configurable": {"thread_id": name}}


@functools.cache
def _paused(name: str, actions: int) -> tuple[str, Any]:
    agents = Agents()
    state = agents.agente_de(name).invoke({"messages": REFUNDS[actions]}, thread(name))
    return state["__interrupt__"][0].id, agents.memory


class AgentRun(NamedTuple):
    customer: object
    thread: object
    on_the_loop: bool


class Agents:
    """Each customer's agent, over one memory that refuses `ainvoke` as the service's does."""

    def __init__(self) -> None:
        self.memory = _Memory()
        self.runs: list[AgentRun] = []
        # The model's pieces that the answer has taken from a stream.
        self.taken: list[str] = []
        self.before_run: Callable[[], object] = lambda: None
        self.after_reading: Callable[[], object] = lambda: None
        self._streams = ExitStack()

    def agente_de(self, nome: object) -> Any:
        agent = _graph().copy({"checkpointer": self.memory})
        usual = agent.stream

        # `invoke` goes through it too.
        def stream(input: Any, config: Any = None, **options: Any) -> Iterator[Any]:
            settings = config or {}
            name = settings.get("configurable", settings).get("thread_id")
            self.runs.append(AgentRun(nome, name, asyncio._get_running_loop() is not None))
            self.before_run()
            for item in self._streams.enter_context(closing(usual(input, config, **options))):
                self.taken += _pieces_in(item)
                yield item

        def get_state(*arguments: Any, **options: Any) -> Any:
            state = type(agent).get_state(agent, *arguments, **options)
            self.after_reading()
            return state

        agent.stream, agent.get_state = stream, get_state
        return agent

    def close_streams(self) -> None:
        """One that was left halfway has a thread waiting on it, which keeps Python from exiting."""
        self._streams.close()

    def pause(self, name: str, actions: int) -> str:
        """Leave this customer waiting for so many refunds. Returns the id of the pause."""
        pause_id, memory = _paused(name, actions)
        self.memory.storage.update(copy.deepcopy(memory.storage))
        self.memory.writes.update({key: dict(each) for key, each in memory.writes.items()})
        self.memory.blobs.update(memory.blobs)
        return pause_id

    def messages(self, name: str) -> list[Any]:
        found: list[Any] = self.agente_de(name).get_state(thread(name)).values.get("messages", [])
        return found


def _pieces_in(item: object) -> list[str]:
    """Whatever the stream's mode and version."""
    if isinstance(item, tuple):
        return [piece for part in item for piece in _pieces_in(part)]
    if isinstance(item, dict):
        return _pieces_in(item.get("data"))
    return [item.text] if isinstance(item, AIMessageChunk) and item.text else []


@contextmanager
def without_logs() -> Iterator[None]:
    """A handler keeps the stream that it was made with, so it would write under the card."""
    usual = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(usual)
