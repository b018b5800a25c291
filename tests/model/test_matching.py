import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model import wire
from grader.model.matching import fingerprint

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: (
        st.lists(inner | st.text(st.characters(max_codepoint=0x2FF), max_size=5), max_size=3)
        | st.dictionaries(st.text("abçã'", max_size=3), inner, max_size=3)
    ),
    max_leaves=5,
)
USER = {"role": "user", "content": "Quanto?"}


def cycle(*results, ids="ab", answered=None, arguments='{"x": 1}'):
    calls = [
        {"id": id, "function": {"name": "f", "arguments": arguments}} for id in ids[: len(results)]
    ]
    answers = [
        {"role": "tool", "tool_call_id": id, "content": result}
        for id, result in zip(answered or ids, results, strict=False)
    ]
    return fingerprint({"messages": [USER, {"role": "assistant", "tool_calls": calls}, *answers]})


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("212", "212.0"),
        ('{"a": 1, "b": [2.0]}', "{'b': [2], 'a': 1.0}"),
        ("True", "true"),
        ('"ol\\u00e1"', "olá"),
        ("olá\n", "ola\u0301"),
    ],
)
def test_equal_values_match(one, other):
    assert cycle(one) == cycle(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("212", "212.0000001"),
        ("1.000", "1"),
        ("01310", "1310"),
        ("1_0", "10"),
        ("1,5", "[1, 5]"),
        ("1", "True"),
        ("[1]", "[true]"),
        ("[1, 2]", "[2, 1]"),
        ("[1] # Pix", "[1] # Boleto"),
        ("9007199254740993", "9007199254740992.0"),
        ("", "None"),
        ("Erro", "erro"),
    ],
)
def test_different_values_do_not(one, other):
    assert cycle(one) != cycle(other)


@quick
@given(values)
def test_str_and_json_spell_the_same_value(value):
    assert cycle(str(value)) == cycle(json.dumps(value)) == cycle(json.dumps(value, indent=1))


@quick
@given(st.text("[]{}\"'1.,:-e# \0"))
def test_any_result_can_be_compared(text):
    assert cycle(text) != cycle(f"{text}x")


def test_ids_pair_results_with_calls_and_are_otherwise_ignored():
    assert cycle("1", "2") == cycle("1", "2", ids="xy") == cycle("2", "1", answered="ba")
    assert cycle("1", "2") != cycle("1", "2", answered="ba")
    assert cycle("1") != cycle("1", answered="z")


def test_arguments_match_by_value():
    assert cycle("1") == cycle("1", arguments='{"x":1.0}') != cycle("1", arguments='{"x": 2}')


@pytest.mark.parametrize(
    "change",
    [
        {"messages": [USER | {"content": "quanto?"}]},
        {"messages": [USER | {"role": "system"}]},
        {"messages": [{"role": "system", "content": "Seja breve."}, USER]},
        {"messages": [USER, {"role": "assistant", "content": "3"}, USER]},
        {"tools": [{"function": {"name": "f"}}]},
        {"tool_choice": "required"},
        {"response_format": {"type": "json_object"}},
        {"max_completion_tokens": 5},
    ],
)
def test_what_makes_another_question(change):
    request = {"messages": [USER]}
    assert fingerprint(request | change).question != fingerprint(request).question


def test_what_does_not():
    blocks = USER | {"content": [{"type": "text", "text": "Quanto?"}]}
    noise = {"model": "x", "stream": True, "temperature": 1, "tool_choice": "auto", "tools": []}
    assert fingerprint({"messages": [blocks]} | noise) == fingerprint({"messages": [USER]})


def test_a_docstrings_indentation_is_not_part_of_a_description():
    def described(text):
        tool = {"function": {"name": "f", "description": text}}
        return fingerprint({"messages": [USER], "tools": [tool]})

    assert described("Soma.\n\n    Dois números.") == described("Soma.\n\nDois números.")
    assert described("Soma.") != described("Subtrai.")


@quick
@given(st.lists(st.text(min_size=1), max_size=5))
def test_a_stream_keeps_its_text_and_pieces(pieces):
    call = {"id": "a", "type": "function", "function": {"name": "f", "arguments": "{}"}}
    message = wire.assistant("".join(pieces), [call, call | {"id": "b"}])
    answer = wire.Completion("m", message, "length", {"total_tokens": 1}, list(map(len, pieces)))
    assert wire.read_event_stream("m", wire.event_stream(answer, True).encode()) == answer


def test_arguments_streamed_in_parts_are_joined():
    parts = [{"id": "a", "type": "function", "function": {"name": "f", "arguments": ""}}]
    parts += [{"function": {"arguments": text}} for text in ('{"x"', ": 1}")]
    choices = [{"index": 0, "delta": {"tool_calls": [part | {"index": 0}]}} for part in parts]
    chunks = [{"object": "chat.completion.chunk", "choices": [choice]} for choice in choices]
    lines = [f"data: {json.dumps(chunk)}" for chunk in chunks]
    message = wire.read_event_stream("m", "\r\n\r\n".join(lines).encode()).message
    assert [c["function"] for c in message["tool_calls"]] == [
        {"name": "f", "arguments": '{"x": 1}'}
    ]
