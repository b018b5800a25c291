import pytest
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
            "def h(x):\n    x.append(7)\n    return [1]\n{0} = h({1})",
            "def k():\n    {0}.append(8)\n    return 1\nprint(k())",
            "{0}.append(5)\nprint({0}.pop(0))",
            "for each in [{0}, {1}]:\n    each[0] *= 2",
            "part = {0}\npart.append(6)",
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


READS = 'lido = open("dados/a.csv", encoding="utf-8").read()'


@pytest.mark.parametrize(
    ("writes", "reads"),
    [
        ("%%writefile dados/a.csv\n%pão,'2'", READS),
        ("%%writefile 'dados/a.csv'\n%pão,'2'\n", "lido = (Path('dados') / 'a.csv').read_text()"),
        ("Path('dados/a.csv').write_text(TEXTO)", READS),
        ("with open('dados/a.csv', mode='w') as f:\n    f.write(TEXTO)", READS),
        ("A = 'dados/a.csv'\nwith open(A, 'w') as f:\n    f.write(TEXTO)", "lido = open(A).read()"),
        (
            "P = Path('dados')\nfor nome in ['a']:\n    (P / nome).write_text(TEXTO)",
            "lido = next(P.iterdir()).read_text()",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_cell_finds_the_files_written_above_it(tmp_path, monkeypatch, writes, reads):
    monkeypatch.chdir(tmp_path)
    above = [
        "from pathlib import Path\nTEXTO = \"%pão,'2'\\n\"\nPath('dados').mkdir()",
        writes,
        "Path('outro.txt').write_text(conectar())\nmostrar(open('dados/a.csv'))",
    ]
    exec(f"{prelude(reads, above)}\n{reads}", names := {})
    assert names["lido"] == "%pão,'2'\n"
