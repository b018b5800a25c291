import pytest

from grader.course.familias.placares import FAMILY
from tests.course.familias.grading import card, passes
from tests.course.familias.styles import card_of

DIGEST = "e604217bf51bd0d7"
VARIANT = FAMILY.variant(198)
RIGHT = [
    """
from collections import Counter

def avaliar_feira(casos, respostas):
    placar = Counter(certos=0, escolha=0, argumentos=0)
    for i, caso in enumerate(casos):
        ultima = ([{"name": None, "args": {}}] + respostas[i]).pop()
        if ultima["name"] != caso["ferramenta"]:
            placar["escolha"] += 1
        elif type(ultima["args"]) is dict and caso["argumentos"].items() <= ultima["args"].items():
            placar["certos"] += 1
        else:
            placar["argumentos"] += 1
    return placar
""",
    VARIANT.answer.replace("return {", 'return {"total": len(casos),'),
]
WRONG = [
    (("chamadas[-1:]", "chamadas[:1]"), "só olha a primeira"),
    (("chamadas[-1:]", "[chamadas[-1]]"), "IndexError"),
    (("isinstance(args, dict) and ", ""), "AttributeError"),
    (("        valem =", "        vereditos = []\n        valem ="), "esperava `"),
]
SECOND_SEED = 7102
SECOND = """
from statistics import mean

def nota(c, r):
    if c["ferramenta"] is None:
        return 0 if r else 10
    if [x["name"] for x in r] != [c["ferramenta"]]:
        return 0
    try:
        a = r[0]["args"].copy()
    except AttributeError:
        return 5
    a.pop("obs", None)
    return 10 if a == c["argumentos"] else 5

def NOME(casos, respostas):
    return mean(map(nota, casos, respostas))
"""


@pytest.mark.parametrize("source", RIGHT)
def test_other_styles_pass(source):
    assert passes(VARIANT, source)


@pytest.mark.parametrize(("edits", "words"), WRONG)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)


def test_a_whole_answer_to_other_rules_passes():
    assert card_of(FAMILY.variant(SECOND_SEED), SECOND) == ""


def test_a_rounded_mean_fails():
    edit = "mean(map(nota, casos, respostas))", "round(mean(map(nota, casos, respostas)))"
    assert "recebi `3`" in card_of(FAMILY.variant(SECOND_SEED), SECOND, *edit)
