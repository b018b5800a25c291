import pytest

from grader.course.familias.resultados import FAMILY
from tests.course.familias.grading import card, first

DIGEST = "c07a0b689f10d362"


def test_other_styles_pass():
    variant = first(FAMILY, "preco_medio", "<= orcamento")
    assert card(variant, "sum(precos) / len(precos)", "round(sum(precos) / len(precos), 2)") == ""
    assert card(variant, "/ 100 <= orcamento", "<= orcamento * 100") == ""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('item["ativo"] and ', "", "`ativo` é falso"),
        ("/ 100 for", "for", "está em centavos"),
        ("<= orcamento", "< orcamento", "ficou do lado errado"),
        ("return {\n", 'return {\n"itens": itens,\n', "só com as chaves"),
        ("if not itens", "if itens is None", "ZeroDivisionError"),
    ],
)
def test_a_wrong_answer_gets_its_card(old, new, said):
    assert said in card(first(FAMILY, "preco_medio", "<= orcamento"), old, new)
