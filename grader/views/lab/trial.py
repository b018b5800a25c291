"""Putting the shop's questions to a model under one set of descriptions."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.model.origin import origin
from grader.model.replay import replay
from grader.model.transport import Model, OfflineTransport
from grader.prontas import lojinha
from grader.settings import RECORDED

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI


@dataclass(frozen=True)
class Outcome:
    """`calls` pairs each requested tool with its arguments, as text."""

    calls: list[tuple[str, str]]
    text: str
    correct: bool


@dataclass(frozen=True)
class Trial:
    title: str
    descriptions: Mapping[str, str]
    model: str
    outcomes: list[Outcome]

    @property
    def score(self) -> str:
        return f"{sum(each.correct for each in self.outcomes)} de {len(self.outcomes)}"


def run_trial(
    llm: "ChatOpenAI",
    title: str,
    descriptions: Mapping[str, str],
    on_progress: Callable[[int], None] = lambda done: None,
) -> Trial:
    with_tools = llm.bind_tools(lojinha.ferramentas(descriptions))
    outcomes = []
    for question, expected in lojinha.PERGUNTAS.items():
        reply = with_tools.invoke(lojinha.conversa(question))
        calls = [*reply.tool_calls, *reply.invalid_tool_calls]
        shown = [(str(call["name"]), str(call["args"])) for call in calls]
        outcomes.append(Outcome(shown, str(reply.text), lojinha.acertou(reply, expected)))
        on_progress(len(outcomes))
    model = origin(reply.response_metadata.get("model_name") or llm.model_name).label
    return Trial(title, dict(descriptions), model, outcomes)


@functools.cache
def recorded_trial(variant: str) -> Trial:
    # The description is what is on trial, so no recording of another one may stand in for it.
    transport = OfflineTransport(functools.partial(replay, exact=True))
    return run_trial(Model(RECORDED, transport).llm(), variant, lojinha.VARIANTES[variant])
