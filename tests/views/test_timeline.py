import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, ToolMessage

from grader import mostrar
from grader.errors import CourseError
from grader.model.script import Call, Script
from grader.prontas.basicas import get_word_length


def test_an_agents_result_says_who_did_what():
    llm = Script(Call("get_word_length", {"word": "açaí"}), "São 4.").llm()
    result = create_agent(llm, [get_word_length]).invoke({"messages": "Quantas letras?"})
    assert mostrar(result).text.splitlines() == [
        "1. Você",
        "   Quantas letras?",
        "2. O roteiro, no papel do modelo, pede uma ferramenta",
        '   get_word_length({"word": "açaí"})',
        "   # id: call_1",
        "   Recebeu a mensagem 1 · roteiro",
        "3. Seu programa executa `get_word_length`",
        "   4",
        "   Resposta ao pedido `call_1`",
        "4. O roteiro, no papel do modelo, responde",
        "   São 4.",
        "   Recebeu as mensagens de 1 a 3 · roteiro",
    ]


@pytest.mark.parametrize("arguments", ['{"n": 1}', {"n": 1}], ids=["OpenAI", "Ollama"])
def test_wire_dicts_are_read(arguments):
    call = {"function": {"name": "f", "arguments": arguments}}
    assert (
        'f({"n": 1})' in mostrar({"role": "assistant", "content": None, "tool_calls": [call]}).text
    )


def test_the_courses_notice_is_not_put_in_the_models_mouth():
    notice = AIMessage("Falta um modelo.", response_metadata={"model_name": "aviso do curso"})
    assert mostrar(notice).text.startswith("1. Aviso do curso")


def test_a_result_with_a_stray_id_is_pointed_out():
    assert "Nenhum pedido acima tem o id `x`" in mostrar([ToolMessage("4", tool_call_id="x")]).text


@pytest.mark.parametrize(
    "thing", [None, 3, {"a": 1}, [[]], {"role": "assistant", "tool_calls": [1]}]
)
def test_anything_else_gets_a_clear_error(thing):
    with pytest.raises(CourseError, match="não consigo ler como mensagem"):
        mostrar(thing)


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.text(), st.sampled_from(["user", "assistant", "tool", "system"]))
def test_text_stays_text(text, role):
    text = f"{text}<x-a>`<x-a>`"
    call = {"id": text, "function": {"name": text, "arguments": text}}
    message = {"role": role, "content": text, "tool_call_id": text}
    message["tool_calls"] = [call] * (role == "assistant")
    assert "<x-a>" not in mostrar(message).html


def request(*ids):
    return AIMessage("", tool_calls=[{"name": f"f{id}", "args": {}, "id": id} for id in ids])


def titles(conversation):
    return [line for line in mostrar(conversation).text.splitlines() if line[0] != " "]


def test_each_result_stands_beside_its_request():
    results = [ToolMessage("B", tool_call_id="b"), ToolMessage("A", tool_call_id="a")]
    assert titles([request("a", "b"), *results]) == [
        "1. O modelo pede 2 ferramentas",
        "3. Seu programa executa `fa`",
        "Ainda na mensagem 1: pedido 2 de 2",
        "2. Seu programa executa `fb`",
    ]


def test_a_result_that_could_answer_either_call_is_given_to_neither():
    calls = [{"function": {"name": name, "arguments": {}}} for name in "fg"]
    conversation = [{"role": "assistant", "tool_calls": calls}, {"role": "tool", "content": "1"}]
    assert titles(conversation)[-1] == "2. Seu programa executa a ferramenta"


def test_what_is_empty_says_so():
    shown = mostrar([("user", ""), request("a"), ToolMessage("", tool_call_id="a"), AIMessage("")])
    assert all(f"{what} vazi" in shown.text for what in ("mensagem", "resultado", "resposta"))
