"""The rehearsal that agent exercises are graded on."""

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelRetryMiddleware
from langchain_core.tools import tool

from grader import roteiro
from grader.checking.agents import Rehearsal, Runaway, expect_text
from grader.engine.exercise import Mistake
from grader.model.script import Call
from grader.notebooks.cells import run_source


def test_it_shows_what_was_sent_and_what_ran():
    rehearsal = Rehearsal(Call("ddd", {"cidade": "Recife"}), "É 81.")
    agent = rehearsal.agent(rehearsal.tool("ddd", 81, cidade="string"), system_prompt="Seja breve.")
    state = rehearsal.ask(agent, "Qual é o DDD?")
    assert state["messages"][-1].content == "É 81."
    assert rehearsal.offered == ["ddd"]
    assert rehearsal.ran == [Call("ddd", {"cidade": "Recife"})]
    assert rehearsal.results == [("ddd", "81")]
    assert rehearsal.sent("system", "user") == ["Seja breve.", "Qual é o DDD?"]


def test_an_agent_with_async_tools_hears_the_script_from_the_start():
    @tool
    async def ddd() -> int:
        """Informa o DDD."""
        return 81

    rehearsal = Rehearsal(Call("ddd", {}), "É 81.")
    rehearsal.ask(rehearsal.build(create_agent, [ddd]), "Qual é o DDD?")
    assert (len(rehearsal.requests), rehearsal.results) == (2, [("ddd", "81")])


def test_a_runaway_is_stopped_even_through_retries():
    rehearsal = Rehearsal(Call("ddd", {}), most_calls=3)
    agent = rehearsal.agent(rehearsal.tool("ddd"), middleware=[ModelRetryMiddleware()])
    with pytest.raises(Runaway, match="mais de 3 vezes"):
        rehearsal.ask(agent, "Oi")
    assert len(rehearsal.requests) == 4


@pytest.mark.parametrize(
    ("builder", "words"),
    [
        (lambda llm: None, "recebi `None`"),
        (lambda llm: llm, "só o modelo"),
        (lambda llm: llm.bind_tools([]), "só o modelo"),
        (lambda llm: create_agent(llm).invoke({"messages": "Oi"}), "resultado de `invoke`"),
        (lambda llm: create_agent, "Esperava um agente"),
        (lambda llm: create_agent(roteiro("Oi")), "não foi chamado"),
    ],
)
def test_what_is_not_the_agent_is_named(builder, words):
    rehearsal = Rehearsal("Oi")
    with pytest.raises(Mistake, match=words):
        rehearsal.ask(rehearsal.build(builder), "Oi")


def test_what_is_not_yet_a_text_is_named():
    agent = Rehearsal("Oi").agent()
    state = agent.invoke({"messages": "Oi"})
    expect_text(state["messages"][-1].text, "Oi", "Aqui")
    for value, words in [
        (state, "resultado inteiro"),
        (state["messages"], "conversa inteira"),
        (state["messages"][-1], "mensagem inteira"),
        (agent.ainvoke(state), "falta um `await`"),
    ]:
        with pytest.raises(Mistake, match=words):
            expect_text(value, "Oi", "Aqui")


OTHER_MODEL = "from grader import roteiro\noutro = roteiro('Oi')\n"


@pytest.mark.parametrize(
    ("source", "blamed"),
    [
        (OTHER_MODEL + "def f(llm): return outro.invoke('Oi')", True),
        (OTHER_MODEL + "def f(llm): return roteiro('Oi').invoke('Oi')", True),
        (OTHER_MODEL + "def f(llm): return None", False),
    ],
)
def test_another_model_is_blamed_only_when_the_answer_names_one(source, blamed):
    rehearsal = Rehearsal("Oi")
    rehearsal.run(run_source(source, "t")["f"], rehearsal.llm)
    with pytest.raises(Mistake, match="não foi chamado") as caught:
        rehearsal.require_a_request()
    assert bool(caught.value.cause) == blamed
