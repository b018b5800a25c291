import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.views.bench.export import export
from grader.views.conversation import Message, ToolCall

values = st.none() | st.booleans() | st.floats() | st.text() | st.lists(st.integers())
keys = st.sampled_from(["nome", "class", "nº", "a b", "ação"])
arguments = (
    st.dictionaries(keys, values).map(lambda d: json.dumps(d, ensure_ascii=False)) | st.text()
)


def pasted(scripts):
    names = {}
    exec(export(scripts)[1], names)
    return names


def meaning(text):
    try:
        return repr(json.loads(text))
    except ValueError:
        return text


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(st.text(), st.lists(arguments, max_size=2))
@example("", ['{"nº": 1}', '{"a": NaN}'])
def test_any_turn_comes_back_the_same(text, written):
    turn = Message("assistant", text, calls=[ToolCall("", "f'", each) for each in written])
    client = pasted([[turn]])["ator"].root_client
    said = client.chat.completions.create(model="", messages=[]).choices[0].message
    assert said.content == text
    assert [meaning(c.function.arguments) for c in said.tool_calls or []] == [
        *map(meaning, written)
    ]


def test_each_separate_conversation_gets_one_script():
    a, b, c = (Message("assistant", text) for text in "abc")
    names = pasted([[a], [a, b], [c]])
    assert [names[name].invoke("?").content for name in ("ator", "ator_2")] == ["a", "c"]
    assert "ator_3" not in names
