import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain.agents import create_agent
from langchain_core.load import dumpd
from langchain_core.messages import convert_to_openai_messages, messages_to_dict
from langchain_core.prompt_values import ChatPromptValue
from langgraph.checkpoint.memory import InMemorySaver

from grader import chamada, mostrar, roteiro
from grader.errors import CourseError
from grader.prontas.basicas import get_word_length
from grader.views.conversation import read_conversation

NAME, WORD = "get_word_length", {"word": "Itu"}
QUESTION = {"messages": "Letras?"}
SAID = [("user", "Letras?", []), ("assistant", "", [(NAME, WORD)]), ("tool", "3", [])]
SAID.append(("assistant", "São três letras.", []))


def said(conversation):
    return [
        (m.role, m.text, [(call.name, json.loads(call.arguments)) for call in m.calls])
        for m in read_conversation(conversation)
    ]


def agent(**options):
    llm = roteiro(chamada(NAME, **WORD), "São três letras.")
    return create_agent(llm, [get_word_length], **options)


@pytest.mark.parametrize(
    "saved",
    [
        messages_to_dict,
        dumpd,
        convert_to_openai_messages,
        lambda messages: [message.model_dump() for message in messages],
        lambda messages: ChatPromptValue(messages=messages),
        iter,
    ],
)
def test_saved_histories(saved):
    assert said(saved(agent().invoke(QUESTION)["messages"])) == SAID


def test_a_checkpointers_state():
    remembering, config = agent(checkpointer=InMemorySaver()), {"configurable": {"thread_id": "1"}}
    assert said(remembering.get_state(config)) == []
    remembering.invoke(QUESTION, config)
    assert said(remembering.get_state(config)) == SAID


@pytest.mark.parametrize(("mode", "first"), [("values", 0), ("updates", 1), ("messages", 1)])
def test_an_agents_stream(mode, first):
    assert said(agent().stream(QUESTION, stream_mode=mode)) == SAID[first:]


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(("turn", "at"), [(chamada(NAME, **WORD), 1), ("São três letras.", 3)])
def test_openais_objects(turn, at, stream):
    client = roteiro(turn).root_client
    assert said(client.chat.completions.create(model="", messages=[], stream=stream)) == [SAID[at]]


PROVIDERS = {
    "Anthropic": [
        {
            "role": "assistant",
            "content": [{"type": "tool_use", "id": "1", "name": NAME, "input": WORD}],
        },
        {
            "role": "user",
            "content": [
                {
                    "type": "tool_result",
                    "tool_use_id": "1",
                    "content": [{"type": "text", "text": "3"}],
                }
            ],
        },
    ],
    "Responses": [
        {
            "type": "function_call",
            "id": "fc",
            "call_id": "1",
            "name": NAME,
            "arguments": json.dumps(WORD),
        },
        {"type": "function_call_output", "call_id": "1", "output": "3"},
    ],
    "Gemini": [
        {"role": "model", "parts": [{"functionCall": {"name": NAME, "args": WORD}}]},
        {"role": "user", "parts": [{"functionResponse": {"name": NAME, "response": 3}}]},
    ],
    "Bedrock": [
        {
            "role": "assistant",
            "content": [{"toolUse": {"toolUseId": "1", "name": NAME, "input": WORD}}],
        },
        {
            "role": "user",
            "content": [{"toolResult": {"toolUseId": "1", "content": [{"text": "3"}]}}],
        },
    ],
    "Ollama": [
        {
            "done": True,
            "message": {
                "role": "assistant",
                "tool_calls": [{"function": {"name": NAME, "arguments": WORD}}],
            },
        },
        {"role": "tool", "tool_name": NAME, "content": "3"},
    ],
}


@pytest.mark.parametrize("provider", PROVIDERS)
def test_other_providers(provider):
    assert said(PROVIDERS[provider]) == SAID[1:3]
    assert f"2. Seu programa executa `{NAME}`" in mostrar(PROVIDERS[provider]).text


def test_the_items_of_one_response_are_one_turn():
    call = PROVIDERS["Responses"][0]
    output = [{"type": "reasoning", "summary": []}, call, call]
    assert said({"object": "response", "output": output}) == [
        ("assistant", "[raciocínio]", [(NAME, WORD)] * 2)
    ]


def test_ollamas_pieces_are_joined_until_one_is_the_last():
    parts = [("Ol", False), ("á", True), ("Tchau", False)]
    stream = [{"done": done, "message": {"role": "assistant", "content": t}} for t, done in parts]
    assert [text for _, text, _ in said(stream)] == ["Olá", "Tchau"]


def test_an_image_is_named_and_not_spelled_out():
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    assert said(("user", ["Veja", image])) == [("user", "Veja\n[imagem]", [])]


async def pieces():
    yield "a"


@pytest.mark.parametrize(
    ("thing", "remedy"),
    [
        ("São três letras.", "sem o `.content`"),
        (pieces(), "async for"),
        ({"role": "usuario", "content": "Oi"}, "Não conheço o papel `usuario`"),
        ([{"type": "user"}], "não consigo ler"),
        ([{"type": "content_block_delta", "delta": {"text": "a"}}], "não consigo ler"),
        (iter(int, 1), "até 20000 itens"),
    ],
)
def test_refusals(thing, remedy):
    with pytest.raises(CourseError, match=remedy):
        read_conversation(thing)


WORDS = """role type content parts messages tool_calls function name args data text id user
assistant tool tool_use tool_result function_call choices message done"""
words = st.sampled_from(WORDS.split())
anything = st.recursive(
    words | st.none() | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=4),
)
almost = st.fixed_dictionaries(
    {"role": words, "content": anything}, optional={"tool_calls": anything}
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(anything | st.lists(almost, max_size=3))
def test_anything_is_drawn_with_content_or_refused_in_one_line(thing):
    try:
        lines = mostrar(thing).text.splitlines()
    except CourseError as error:
        assert "\n" not in str(error)
    else:
        assert lines == ["A conversa está vazia."] or not lines[-1][0].isdigit()
