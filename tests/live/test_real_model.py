"""A real model, judged by the calls it makes and never by its wording."""

import asyncio

import pytest
from langchain.agents import create_agent
from langchain_core.tools import tool
from langchain_core.utils.function_calling import convert_to_openai_tool

from grader import conectar, conectar_cerebro
from grader.diagnosis import diagnose
from grader.model.origin import origin
from grader.model.refusals import LiveError
from grader.notebooks.answers import published

pytestmark = pytest.mark.live


@pytest.fixture
def ran():
    return []


@pytest.fixture
def tools(ran):
    @tool
    def multiply(a: float, b: float) -> float:
        """Multiplica dois números."""
        ran.append(("multiply", a * b))
        return a * b

    @tool
    def get_word_length(word: str) -> int:
        """Conta quantas letras tem uma palavra."""
        ran.append(("get_word_length", word.lower()))
        return len(word)

    return [multiply, get_word_length]


def test_the_manual_cycle(tools, ran):
    text = published("04", "ciclo_manual")(conectar(), tools, "Quanto é 234 × 987?")
    assert ran == [("multiply", 230958)]
    assert text.strip()


def test_the_loop_from_scratch(tools, ran):
    cerebro = conectar_cerebro([convert_to_openai_tool(t) for t in tools])
    functions = {t.name: t.func for t in tools}
    question = "Quantas letras tem a palavra abacaxi?"
    text, rounds = published("05", "responder")(question, cerebro, functions)
    assert (ran, rounds) == ([("get_word_length", "abacaxi")], 2)
    assert text.strip()


def test_create_agent(tools, ran):
    agent = create_agent(conectar(), tools)
    state = asyncio.run(agent.ainvoke({"messages": "Quanto é 12 × 34?"}, {"recursion_limit": 8}))
    assert ran == [("multiply", 408)]
    assert [message.type for message in state["messages"]] == ["human", "ai", "tool", "ai"]
    assert origin(state["messages"][-1].response_metadata["model_name"]).kind == "live"


def test_a_streamed_call(tools):
    first, *rest = conectar().bind_tools(tools).stream("Quanto é 6 × 7?")
    whole = sum(rest, first)
    (call,) = whole.tool_calls
    assert (call["name"], sorted(call["args"].values())) == ("multiply", [6, 7])
    assert whole.usage_metadata["output_tokens"] > 0


def test_a_missing_model_is_named(monkeypatch):
    monkeypatch.setenv("GRADER_MODELO", "nao-existe")
    with pytest.raises(LiveError, match="O modelo nao-existe não existe"):
        conectar().invoke("Oi")


def test_the_diagnosis_sees_a_real_call():
    findings = list(diagnose())
    assert [str(finding) for finding in findings if not finding.passed] == []
    assert findings[-1].detail == "o modelo pediu a ferramenta certa"
