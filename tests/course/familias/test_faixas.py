import pytest

from grader.course.familias.faixas import FAMILY
from tests.course.familias.grading import card, first
from tests.course.familias.styles import card_of

DIGEST = "45d7ccf4c5cacbb0"


@pytest.mark.parametrize(
    "edits",
    [
        ("return total", "return round(total, 2)"),
        ('return "Erro', 'raise ValueError("Erro', '."\n', '.")\n'),
    ],
)
def test_other_styles_pass(edits):
    assert card(FAMILY.variant(0), *edits) == ""


def test_a_border_on_the_wrong_side_gets_its_cause():
    assert "faixa vizinha" in card(
        first(FAMILY, "if peso < 1", "inteira"), "if peso < ", "if peso <= "
    )


def test_a_forgotten_ceiling_gets_its_cause():
    assert "sem o teto" in card(first(FAMILY, "teto"), "total = min(total", "min(total")


def test_an_unforeseen_slip_gets_evidence_and_no_cause():
    said = card(first(FAMILY, "fatias"), "total += max(min", "total = max(min")
    assert said.splitlines()[-1].startswith("Sua função saiu pela linha")


FROM_THE_STATEMENT = '''
@tool
def cobrar_bicicleta(minutos: int, eletrica: bool = False):
    """Preço de um passeio de bicicleta."""
    if minutos <= 0:
        return "Erro: minutos deve ser positivo."
    for ate, taxa in [(10, 0.9), (30, 0.8), (float("inf"), 0.7)]:
        if minutos <= ate:
            break
    valor = max(5, taxa * minutos)
    if eletrica:
        valor *= 1.2
    return round(valor, 2)
'''


def test_an_answer_written_from_the_statement_passes():
    variant = FAMILY.variant(7102)
    assert card_of(variant, variant.starter + FROM_THE_STATEMENT) == ""
