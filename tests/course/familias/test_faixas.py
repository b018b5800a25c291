import pytest

from grader.course.familias.faixas import FAMILY
from tests.course.familias.grading import card, first

DIGEST = "2c05aeeceaf96a0b"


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
