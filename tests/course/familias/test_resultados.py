import pytest

from grader.course.familias.resultados import FAMILY
from tests.course.familias.grading import card, first
from tests.course.familias.styles import card_of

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


FROM_THE_STATEMENT = '''
@tool
def resumir_cursos(categoria: str, teto: float) -> dict:
    """Resume os cursos abaixo de um teto.

    Args:
        categoria: cozinha, dança ou artes.
        teto: valor em reais.
    """
    if categoria not in ("cozinha", "dança", "artes"):
        return {"erro": f"Não há '{categoria}'. Temos Cozinha, Dança e Artes."}
    r = {"total": 0.0, "nomes": [], "destaque": None}
    melhor = -1
    for c in CATALOGO:
        if c["categoria"] == categoria and c["ativo"] and c["centavos"] < teto * 100:
            r["total"] += c["centavos"] / 100
            r["nomes"].append(c["nome"])
            if c["nota"] > melhor:
                melhor, r["destaque"] = c["nota"], c["nome"]
    return r
'''


def test_an_answer_written_from_the_statement_passes():
    variant = FAMILY.variant(7103)
    assert card_of(variant, variant.starter + FROM_THE_STATEMENT) == ""
