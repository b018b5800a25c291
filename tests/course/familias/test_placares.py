import pytest

from grader.course.familias.placares import FAMILY
from tests.course.familias.grading import card, passes

DIGEST = "a5901911e62ff35f"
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


@pytest.mark.parametrize("source", RIGHT)
def test_other_styles_pass(source):
    assert passes(VARIANT, source)


@pytest.mark.parametrize(("edits", "words"), WRONG)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)
