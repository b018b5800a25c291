"""Which of the course's own cells run, given a student's."""

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from grader.classroom.inside import shell
from grader.classroom.inside.cells import analysed
from grader.classroom.inside.plan import Plan


@pytest.fixture(autouse=True)
def no_shell(monkeypatch):
    """The real one would take over this process, as it does a submission's."""
    monkeypatch.setattr(shell, "install", TransformerManager)


@pytest.mark.parametrize(
    ("course", "own", "run"),
    [
        (["from json import dumps\ndumps(1)", "a = 1"], "dumps(2)", []),
        (["a = 1", "b = a", "c = 1"], "def f():\n    return b", [0, 1]),
        (["a = []", "b = a", "b.append(1)"], "print(a)", [0, 1, 2]),
        (["def f():\n    total = 1"], "def g():\n    total = 2", []),
        (["def f():\n    global a\n    a = 1", "f()"], "a", [0, 1]),
        (["class A: ..."], "def f(x: 'list[A]'): ...", [0]),
        (["class A: ..."], "Lista = list['A']", [0]),
        (["a = 1"], "a += 1", [0]),
        (["content = 1"], "def f(m):\n    return m.content, m['content']", []),
        (["print(1)"], "def print(x): ...", []),
        (["def f():\n    print(1)"], "def print(x): ...", [0]),
        (
            ["from pathlib import Path\np = Path(mkdtemp())", "p.touch()", "b = 1"],
            "open(p)",
            [0, 1],
        ),
        (["from pathlib import Path\np = Path(mkdtemp())"], "def f(p):\n    Path(p).open()", []),
        (["mkdtemp()"], "Path('/tmp').rglob('*')", [0]),
        (["mkdtemp()"], "!ls /tmp", [0]),
        (["from grader.prontas.a import f\nf()"], "from grader.prontas.a import f as g", [0]),
        (["from grader.prontas.a import usual\nusual()"], "usual()", []),
        (["1 + 1"], "_ * 2", [0]),
        (["1 + 1"], "Out[1]", [0]),
        (["1 + 1"], "for _ in 'ab': ...", []),
        (["1 + 1"], "!pip install x\n%matplotlib inline", []),
        (["a = 1"], "getattr(f, 'name')", []),
        (["a = 1"], "getattr(f, '__globals__')", [0]),
        (["a = 1"], "getattr(f, nome)", [0]),
        (["a = A()", "a.b = 1", "c = 1"], "a.b = 2", [0, 1]),
        (["a = 1", "b = 2"], "eval('a')", [0, 1]),
        (["eval('1 + 1')"], "a = 1", []),
    ],
)
def test_needed(course, own, run):
    cells = [analysed(source) for source in [*course, own]]
    plan = Plan(cells, {len(course)}, {"resposta"}, {"usual"})
    assert sorted(plan.needed()) == [
        *run,
        len(course),
    ]


def test_a_demonstration_that_calls_an_answer_runs_only_if_the_student_looks_afterwards():
    cells = list(
        map(analysed, ["def resposta(): ...", "resposta()", "print(resposta)", "a = 1\na"])
    )
    assert Plan(cells, {0, 3}, {"resposta"}, set()).needed() == {0, 3}
    assert Plan(cells, {0, 2}, {"resposta"}, set()).needed() == {0, 1, 2}


@pytest.mark.parametrize(
    ("more", "below", "solved", "runs"),
    [
        ("", "a = 1", {"resposta"}, False),
        ("", "a = 1", set(), True),
        ("", "resposta()", {"resposta"}, True),
        ("", "ajuda()", {"resposta"}, True),
        ("os.ajuda = ajuda", "os.ajuda()", {"resposta"}, True),
        ("atexit.register(ajuda)", "a = 1", {"resposta"}, True),
        ("@guardar\ndef f(): ajuda()", "a = 1", {"resposta"}, True),
    ],
)
def test_a_helper_stops_mattering_once_nothing_left_can_reach_it(more, below, solved, runs):
    answer = f"def ajuda(): ...\ndef resposta(): ajuda()\n{more}\nverificar('resposta', resposta)"
    plan = Plan(list(map(analysed, [answer, "ajuda()", below])), {0, 2}, {"resposta"}, set())
    assert (1 in plan.needed({0}, solved)) == runs
