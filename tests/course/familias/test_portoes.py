import pytest

from grader.course.familias.portoes import FAMILY
from tests.course.familias.grading import card, first, passes

DIGEST = "2d831d2cfc0adc77"
VARIANT = first(FAMILY, "Cada `None` é descartado", "dois terços", "foi reprovado", "três quartos")
ANOTHER_STYLE = f"""
from fractions import Fraction

def passa(caso):
    acertos, erros = caso["execucoes"].count(True), caso["execucoes"].count(False)
    return acertos > 0 and Fraction(acertos, acertos + erros) >= Fraction(2, 3)

def {VARIANT.id}(casos):
    ruins = [caso for caso in casos if not passa(caso)]
    barra = not casos or any(c["critico"] for c in ruins) or 1 - len(ruins) / len(casos) < 0.75
    return dict(reprovados=[c["nome"] for c in ruins], libera=not barra)
"""


def test_another_style_passes():
    assert passes(VARIANT, ANOTHER_STYLE)


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (("bool(casos) and ", ""), "`casos=[]`"),
        (("is not None", "is True"), "esperava `libera = False`"),
        (("any(valem) and ", ""), "[None]"),
        (("vetado = True", "vetado = True\n            break"), "reprovados"),
    ],
)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)
