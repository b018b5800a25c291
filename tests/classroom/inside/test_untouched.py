import pytest

from grader.classroom.inside.cells import analysed
from grader.classroom.inside.untouched import Untouched

ABOVE = "import math\ntaxas = {'a': 1}\ndef ajuda(): return taxas['a']"
ANSWER = "def resposta(): return ajuda() + depois + math.pi"
CHECK = "verificar('resposta', resposta)"


def is_untouched(*cells):
    names = {}
    untouched = Untouched(names)
    names["verificar"] = untouched.attempted
    for cell in cells:
        untouched.before(analysed(cell))
        exec(cell, names)
    return "resposta" in untouched


@pytest.mark.parametrize(
    "below", ["", "import math", "outra = 1\nprint(resposta)", "def outra(): taxas.clear()"]
)
def test_what_cannot_reach_an_answer_leaves_it_untouched(below):
    assert is_untouched(ABOVE, f"{ANSWER}\n{CHECK}", below)


@pytest.mark.parametrize(
    "mending",
    [
        ANSWER,
        "def ajuda(): return 2",
        "depois = 1",
        "from os import sep as depois",
        "import cmath as math",
        "taxas = {'a': 2}",
        "taxas['a'] = 2",
        "taxas.update(a=2)",
        "taxas |= {'a': 2}",
        "del taxas['a']",
        "ajuda.outro = 3",
        "globals()['depois'] = 1",
    ],
)
def test_any_mending_earns_a_second_look(mending):
    assert not is_untouched(ABOVE, ANSWER, CHECK, mending)
    assert not is_untouched(ABOVE, ANSWER, f"{CHECK}\n{mending}")


def test_so_does_an_attempt_with_another_object_or_one_that_finds_names_by_itself():
    assert not is_untouched(ABOVE, ANSWER, "verificar('resposta', ajuda)")
    assert not is_untouched("def resposta(): return globals()['depois']", CHECK, "depois = 1")
