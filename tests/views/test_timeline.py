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
        '   get_word_length({"word": "açaí"})  # id: call_1',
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
@given(st.text(), st.sampled_from(["user", "assistant", "tool", "<x-a>"]))
def test_text_stays_text(text, role):
    text = f"{text}<x-a>`<x-a>`"
    call = {"id": text, "function": {"name": text, "arguments": text}}
    message = {"role": role, "content": text, "tool_calls": [call], "tool_call_id": text}
    assert "<x-a>" not in mostrar(message).html
