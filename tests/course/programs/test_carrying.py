"""What is carried from a notebook's history behaves as it did there, and nothing else comes."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.programs.carrying import NotCarried, answer_source
from grader.notebooks.cells import run_source

NOISE = "import os\nos.environ.get('x')\nCHAVE = 'sk-ruído'\nprint('ruído')\n%pwd"


def carried(shell, *cells):
    for cell in [NOISE, *cells, "print('ruído', f())"]:
        shell.run_cell(cell)
    return answer_source(shell.user_ns["f"], "resposta")


CASES = {
    "the last run of a cell": ["N = 1", "def f(): return N", "N = 2"],
    "an earlier value": ["N = 1", "M = N + 1\nN = 5", "def f(x=M): return x, N"],
    "a value made by a call": [
        "N = 1\ndef g(): return N",
        "M = g()\nN = 2",
        "def f(): return M, g()",
    ],
    "an object": ["import re\nR = re.compile('a')\ndef f(): return R.sub('b', 'aa')"],
    "a class with no methods": [
        "class C:\n    n = 3",
        "c = C()\nc.m = 4",
        "def f(): return c.n, c.m",
    ],
    "a lambda and a closure": ["def make(n): return lambda: n", "f = make(3)"],
    "a decorator": ["import functools", "@functools.cache\ndef f(): return 1"],
    "a list that grew": ["L = [1]", "L.append(2)\nL += [3]", "L[0] = 9", "def f(): return L"],
    "a registry": [
        "R = {}\ndef add(g):\n    R[g.__name__] = g\n    return g",
        "@add\ndef one(): return 1",
        "def two(): return 2\nadd(two)\ndef f(): return sorted(R)",
    ],
    "a log of demonstrations": [
        "L = []\ndef f():\n    L.append(1)\n    return 1\nprint('ruído', f())",
        "from grader import roteiro\nL.append(roteiro('ruído'))",
    ],
    "a submodule": [
        "import xml.dom.minidom",
        "import xml",
        "def f(): return xml.dom.minidom.__name__",
    ],
    "a star": ["from math import *", "def f(): return floor(pi)"],
    "a branch": ["N = 1", "if N > 5:\n    N = 2", "def f(): return N"],
    "one line": ["a = 1; print('ruído'); b = 2", "def f(): return [a + x for x in [b]]"],
    "a timed cell": ["%%time\nN = 4", "def f(): return N"],
    "a cell that failed": ["def f(): return 1", "1 / 0\ndef f(): return 2", "def f(:"],
    "late annotations": ["from __future__ import annotations", "def f(x: Nada = 1): return x"],
    "display": ["def f():\n    display('oi')\n    return 1"],
    "the course's helper": [
        "from grader import quiz\nfrom grader.prontas.loja import criar_banco, executar_sql as sql",
        "def f(): return sql(':memory:', 'SELECT 1')",
    ],
    "the course's module": [
        "from grader.prontas import loja",
        "def f(): return loja.executar_sql(':memory:', 'SELECT 1')",
    ],
    "an import inside": [
        "def f():\n    from grader.prontas.loja import executar_sql\n"
        "    return executar_sql(':memory:', 'SELECT 1')"
    ],
}


@pytest.mark.parametrize("case", CASES)
def test_it_does_what_it_did_in_the_notebook(case, shell):
    source = carried(shell, *CASES[case])
    assert run_source(source, "levado")["resposta"]() == shell.user_ns["f"]()
    assert "ruído" not in source and "grader" not in source


def test_what_a_fresh_interpreter_would_lack_is_there(shell):
    source = carried(shell, *CASES["a submodule"][:2], "def f(): display(xml)")
    assert "import xml.dom.minidom" in source and "display = print" in source


def test_the_learners_own_words_come_along(shell):
    cell = "# Por que assim\ndef f():  # minha\n    return   1"
    assert cell in carried(shell, cell)


def test_the_learners_own_module_comes_along(shell, tmp_path, monkeypatch):
    (tmp_path / "meu_modulo.py").write_text("N = 2\ndef g(): return N\nh = 1", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    source = carried(shell, "from meu_modulo import g", "def f(): return g()")
    del sys.modules["meu_modulo"]
    assert "meu_modulo" not in source and run_source(source, "levado")["resposta"]() == 2


@pytest.mark.parametrize(
    ("cells", "says"),
    [
        (["from grader import mostrar", "def f(): return mostrar"], "`mostrar`"),
        (["globals()['N'] = 1", "def f(): return N"], "`N`"),
        (["def f():\n    %pwd"], "`get_ipython`"),
    ],
)
def test_what_cannot_leave_the_notebook_is_named(cells, says, shell):
    with pytest.raises(NotCarried, match=says):
        carried(shell, *cells)


STEPS = ["{0} = [{2}]", "{0} = {1} + [{2}]", "{0}.append({2})", "{0} += [{2}]", "{0}[0] = len({1})"]
NAMES = st.sampled_from("abc")


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.builds(str.format, st.sampled_from(STEPS), NAMES, NAMES, st.integers(0, 9))))
def test_any_history_of_lists(steps):
    notebook = run_source(
        "\n".join(["a = [0]; b = [1]; c = [2]", *steps, "def f(): return a"]), "n"
    )
    assert run_source(answer_source(notebook["f"], "f"), "levado")["f"]() == notebook["a"]
