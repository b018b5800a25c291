"""Putting the shop's questions to a model under one set of descriptions."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from grader.model.origin import origin
from grader.model.replay import replay
from grader.model.transport import Model, OfflineTransport
from grader.prontas import lojinha
from grader.settings import RECORDED

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI


@dataclass(frozen=True)
class ToolPick:
    """`calls` pairs each requested tool with its arguments, as text."""

    calls: list[tuple[str, str]]
    text: str
    correct: bool


@dataclass
class Measurement:
    """`asked` names the service and its model; `model` is the label of whoever answered."""

    title: str
    descriptions: Mapping[str, str]
    asked: str = ""
    model: str = ""
    picks: dict[str, ToolPick] = field(default_factory=dict)

    @property
    def unanswered(self) -> list[str]:
        return [question for question in lojinha.PERGUNTAS if question not in self.picks]

    @property
    def score(self) -> str:
        return f"{sum(each.correct for each in self.picks.values())} de {len(self.picks)}"

    def attendant(self, llm: "ChatOpenAI") -> Any:
        return llm.bind_tools(lojinha.ferramentas(self.descriptions))

    def note(self, question: str, reply: Any) -> None:
        calls = [*reply.tool_calls, *reply.invalid_tool_calls]
        shown = [(str(call["name"]), str(call["args"])) for call in calls]
        correct = lojinha.acertou(reply, lojinha.PERGUNTAS[question])
        self.picks[question] = ToolPick(shown, str(reply.text), correct)
        self.model = origin(reply.response_metadata.get("model_name")).label


@functools.cache
def recorded(variant: str) -> Measurement:
    # The description is what is on trial, so no recording of another one may stand in for it.
    transport = OfflineTransport(functools.partial(replay, exact=True))
    measurement = Measurement(variant, lojinha.VARIANTES[variant])
    attendant = measurement.attendant(Model(RECORDED, transport).llm())
    for question in measurement.unanswered:
        measurement.note(question, attendant.invoke(lojinha.conversa(question)))
    return measurement
