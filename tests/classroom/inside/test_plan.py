"""Which of the course's own cells run, given a student's."""

import pytest

from grader.classroom.inside.cells import analysed
from grader.classroom.inside.plan import Plan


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
        (["from grader.prontas.a import f\na = 1", "f()"], "a", [0]),
        (["from grader.prontas.a import f as g\ng()"], "from grader.prontas.a import f", [0]),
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


@pytest.mark.parametrize(
    ("below", "runs"),
    [
        (["a = 1"], False),
        (["print(resposta)"], False),
        (["agente = resposta(llm)", "agente.invoke('Oi')"], False),
        (["verificar('resposta', resposta)"], True),
        (["from grader import verificar as v", "v('resposta', resposta)"], True),
        (["conferir()"], True),
        (["resposta = resposta()"], True),
        (["print(vistos)"], True),
        (["copia = vistos", "a = 1"], True),
    ],
)
def test_a_demonstration_that_calls_an_answer_runs_only_if_that_could_show_later(below, runs):
    above = [
        "vistos = []\ndef anotar(): vistos.append(1)",
        "def resposta(): anotar()",
        "def conferir(): verificar('resposta', resposta)",
    ]
    cells = [analysed(source) for source in [*above, "resposta()", *below]]
    plan = Plan(cells, set(range(len(cells))) - {3}, {"resposta"}, set())
    assert (3 in plan.needed()) == runs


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
