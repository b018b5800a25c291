"""Working out what a dialogue is owed, by running a family's answer without LangChain."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from grader.checking import Message
from grader.course.familias._desks import Desk, Plot
from grader.course.familias._dialogues import Dialogue, Speech, Tools, converses
from grader.course.familias._family import Draw
from grader.course.familias._snippets import defined
from grader.course.familias._source import Code, code


class _LimitReached(Exception):
    pass


def _message(role: str, content: str, tool_call_id: str = "", **fields: Any) -> Any:
    kind = {"user": "human", "assistant": "ai"}.get(role, role)
    return SimpleNamespace(
        role=role, type=kind, content=content, tool_call_id=tool_call_id, **fields
    )


def _create_agent(llm: Any, tools: list[Any], system_prompt: str, middleware: list[int]) -> Any:
    def invoke(state: Message) -> Message:
        messages = [_message("user", state["messages"])]
        for _ in range(middleware[0]):
            reply = llm.bind_tools(tools).invoke([_message("system", system_prompt), *messages])
            messages.append(reply)
            if not reply.tool_calls:
                return {"messages": messages}
            for each in reply.tool_calls:
                tool = next(tool for tool in tools if tool.name == each["name"])
                text = str(tool.invoke(each["args"]))
                messages.append(_message("tool", text, each["id"], name=tool.name))
        raise _LimitReached

    return SimpleNamespace(invoke=invoke)


_LANGCHAIN = {
    "HumanMessage": lambda text: _message("user", text),
    "ToolMessage": lambda text, tool_call_id: _message("tool", text, tool_call_id),
    "create_agent": _create_agent,
    "ModelCallLimitMiddleware": lambda run_limit, exit_behavior: run_limit,
    "ModelCallLimitExceededError": _LimitReached,
}


class _Model:
    """Plays a plot, and skips to its closing once it reads one of the `cues`."""

    def __init__(self, plot: Plot, cues: Sequence[str]) -> None:
        self._plot, self._cues = plot, cues
        self.said: list[Speech] = []
        self.sizes: list[int] = []
        self.offered: list[list[str]] = []
        self.conversation: list[tuple[str, Any, str]] = []

    def read(self, messages: Sequence[Message]) -> None:
        self.conversation = [
            (each["role"], each.get("turn", each["content"]), each.get("tool_call_id", ""))
            for each in messages
        ]
        self.sizes.append(len(messages))

    def _speak(self, messages: Sequence[Message]) -> Speech:
        self.read(messages)
        left = self._plot.turns[len(self.said) :]
        done = not left or (messages and messages[-1]["content"] in self._cues)
        self.said.append((self._plot.closing, []) if done else left[0])
        return self.said[-1]

    def cerebro(self, messages: Sequence[Message]) -> Message:
        text, calls = self._speak(messages)
        wire = [
            {"id": id, "function": {"name": name, "arguments": _as_json(arguments)}}
            for id, name, arguments in calls
        ]
        turn = len(self.said) - 1
        return {"role": "assistant", "content": text, "tool_calls": wire, "turn": turn}

    def invoke(self, messages: Sequence[Any], tools: Sequence[Any] = ()) -> Any:
        self.offered.append([tool.name for tool in tools])
        text, calls = self._speak([vars(each) for each in messages])
        requests = [{"id": id, "name": name, "args": arguments} for id, name, arguments in calls]
        return _message("assistant", text, tool_calls=requests, turn=len(self.said) - 1)

    def bind_tools(self, tools: Sequence[Any]) -> Any:
        return SimpleNamespace(invoke=lambda messages: self.invoke(messages, tools))


def _as_json(arguments: object) -> str:
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


@dataclass
class DryRun:
    """`given` is as in `converses`, and `returns` names the two values that the answer returns."""

    draw: Draw
    desk: Desk
    name: str
    source: str
    given: str
    returns: tuple[str, str]
    cues: Sequence[str] = ()

    def __post_init__(self) -> None:
        self._answer = defined(self.source, self.name, json=json, **_LANGCHAIN)

    def criterion(self, label: str, *scenes: Sequence[Any]) -> Code:
        """A scene is its situation in words, a `Plot`'s shorthand and any further arguments."""
        return code(converses, label, self.given, *(self._dialogue(*each) for each in scenes))

    def _dialogue(self, situation: str, shorthand: str, *extra: object) -> Code:
        plot = Plot(self.draw, self.desk, shorthand)
        model, tools = _Model(plot, self.cues), Tools(*plot.tools)
        functions = {name: tools.function(name) for name in tools.names}
        wrapped = [
            SimpleNamespace(name=name, invoke=lambda arguments, run=run: run(**arguments))
            for name, run in functions.items()
        ]
        if self.given == "cerebro":
            values = self._answer(plot.question, model.cerebro, functions, *extra)
        elif self.given == "llm":
            values = self._answer(model, wrapped, plot.question, *extra)
        else:
            values = self._answer(reply := model.invoke([]), wrapped)
            model.read([vars(each) for each in [reply, *values[0]]])
        returned = dict(zip(self.returns, values, strict=True))
        returned.pop("mensagens", None)
        return code(
            Dialogue,
            situation,
            plot.question,
            plot.tools,
            model.said,
            model.conversation,
            model.sizes,
            returned,
            extra=extra,
            offered=model.offered,
            # An agent runs a round's tools in threads, in no fixed order.
            ran=None if "create_agent" in self.source else tools.ran,
        )
