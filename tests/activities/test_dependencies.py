from hypothesis import given, settings
from hypothesis import strategies as st

from grader.activities.dependencies import prelude

NAME = st.sampled_from("abcd")
STATEMENT = st.builds(
    str.format,
    st.sampled_from(
        [
            "{0} = [len({1})]",
            "{0} = {1} + {2}",
            "{0} += [1]",
            "{0}.append(len({1}))",
            "{0}[0] = sum({1})",
            "for n in list({1})[:2]:\n    {0} = [n]",
            "def f({1}):\n    return [*{1}, *{2}]\n{0} = f({1})",
            "def g(x):\n    x.append(7)\ng({1})",
        ]
    ),
    NAME,
    NAME,
    NAME,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(STATEMENT, max_size=6), NAME)
def test_a_cell_sees_what_it_would_after_the_whole_notebook(cells, name):
    above, whole, alone = ["a = [1]\nb = [2]\nc = [3]\nd = [4]", *cells], {}, {}
    exec("\n".join(above), whole)
    exec(prelude(f"print({name})", above), alone)
    assert alone[name] == whole[name]


def test_what_the_cell_does_not_use_is_not_run():
    above = ["import math\nllm = conectar()\nTAXA = math.pi", "mostrar(llm.invoke('oi'))"]
    assert prelude("def f(llm):\n    return llm * TAXA", above) == "import math\nTAXA = math.pi"
