import pytest

from grader.course.familias.textos import FAMILY
from tests.course.familias.grading import card, first

DIGEST = "416fdd57c8049c98"


def test_other_styles_pass():
    variant = first(
        FAMILY, "primeira ocorrência", "Inverta", "minúsculas", "hífen", "lista de textos"
    )
    assert card(variant, "list(dict.fromkeys(itens))", "sorted(set(itens), key=itens.index)") == ""
    assert card(variant, "itens.reverse()", "itens = tuple(itens[::-1])") == ""


@pytest.mark.parametrize(
    ("words", "old", "new", "said"),
    [
        ("fromkeys", "itens = list(dict", "list(dict", "repetidos continuam"),
        ("trecho.strip()", "trecho.strip()", "trecho", "espaços ficaram como vieram"),
        ("reverse=True", "key=len, reverse=True)", "key=len)\n    itens.reverse()", "saiu pela"),
        ("isdigit", "any(c.isdigit() for c in item)", "item.isdigit()", "saiu pela"),
    ],
)
def test_a_wrong_answer_gets_its_card(words, old, new, said):
    assert said in card(first(FAMILY, words), old, new).splitlines()[-1]
