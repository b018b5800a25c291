import asyncio
import subprocess
import sys

import pytest
from langchain.agents import create_agent
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from pydantic import BaseModel

from grader import chamada, roteiro
from grader.errors import CourseError
from grader.model.origin import origin
from grader.model.script import Call, Reply, Script, ScriptEnded


@tool
def dobro(n: int) -> int:
    """Dobra um número."""
    return 2 * n


def test_importing_it_loads_no_client():
    code = "import sys, grader.model.script; print({'httpx', 'openai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_an_agent_follows_the_script():
    script = Script(Reply("Vou ver.", [Call("dobro", {"n": 1}), Call("dobro", {"n": 2})]), "Fim")
    llm = script.llm()
    messages = create_agent(llm, [dobro]).invoke({"messages": "oi"})["messages"]
    assert type(llm) is ChatOpenAI
    assert [m.content for m in messages] == ["oi", "Vou ver.", "2", "4", "Fim"]
    assert [m["tool_call_id"] for m in script.requests[1]["messages"][2:]] == ["call_1", "call_2"]
    assert origin(messages[-1].response_metadata["model_name"]) == ("script", "roteiro")


def test_a_stream_adds_up_to_the_turn():
    first, *rest = Script(Reply(" Olá,  mundo\n", [Call("dobro", {"n": 1})])).llm().stream("oi")
    whole = sum(rest, first)
    assert (whole.content, whole.tool_calls[0]["args"]) == (" Olá,  mundo\n", {"n": 1})
    assert whole.response_metadata["model_name"] == "roteiro"


def test_structured_output():
    class Pessoa(BaseModel):
        nome: str

    llm = Script('{"nome": "Ana"}').llm().with_structured_output(Pessoa)
    assert llm.invoke("oi") == Pessoa(nome="Ana")


def test_cerebro_sends_raw_arguments_and_remembers_what_it_was_sent():
    script, history = Script(Call("dobro", "{n:", id="x")), [{"role": "user", "content": "oi"}]
    call = script.cerebro(history)["tool_calls"][0]
    history[0]["content"] = "mudou"
    assert (call["id"], call["function"]["arguments"]) == ("x", "{n:")
    assert script.requests == [{"messages": [{"role": "user", "content": "oi"}]}]


@pytest.mark.parametrize(
    "ask",
    [
        lambda script: script.llm().invoke("oi"),
        lambda script: asyncio.run(script.llm().ainvoke("oi")),
        lambda script: list(script.llm().stream("oi")),
        lambda script: script.cerebro([]),
    ],
)
def test_the_end_of_a_script_is_neither_wrapped_nor_retried(ask):
    script = Script()
    with pytest.raises(ScriptEnded):
        ask(script)
    assert len(script.requests) == 1


def test_async_turns_overlap_and_also_serve_invoke_inside_a_loop():
    async def main():
        barrier = asyncio.Barrier(3)

        async def respond(request):
            if (text := request["messages"][0]["content"]) != "só":
                await asyncio.wait_for(barrier.wait(), 10)
            return text

        llm = Script(respond=respond).llm()
        return [*await asyncio.gather(*map(llm.ainvoke, "abc")), llm.invoke("só")]

    assert [reply.content for reply in asyncio.run(main())] == ["a", "b", "c", "só"]


def test_a_demonstration_can_be_run_again():
    agent = create_agent(roteiro(chamada("dobro", n=4), "Deu 8."), [dobro])
    for _ in range(2):
        messages = agent.invoke({"messages": "oi"})["messages"]
        assert [m.content for m in messages] == ["oi", "", "8", "Deu 8."]


def test_a_demonstration_repeats_only_when_told_to():
    history = ["oi", roteiro(chamada("f", nome="a")).invoke("oi")]
    again = roteiro(chamada("f", nome="a"), repetir=True).invoke(history)
    assert (again.tool_calls[0]["id"], again.tool_calls[0]["args"]) == ("call_2", {"nome": "a"})
    with pytest.raises(ScriptEnded, match="repetir=True"):
        roteiro(chamada("f")).invoke(history)


@pytest.mark.parametrize("turns", [(), (42,), (["a", "b"],), ({"name": "f"},)])
def test_a_malformed_demonstration_is_refused(turns):
    with pytest.raises(CourseError, match="turno"):
        roteiro(*turns)
