import pytest

from grader.course.familias.relatorios import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "2b0f07afc5af9f7c"
HARMLESS = {"m.type == 'tool' ->": "No other message starts with `Erro`."}

ANOTHER_STYLE = """
from collections import Counter

def NOME(resultado):
    contagem, args, recusados, chamadas = Counter(), {}, [], 0
    for m in resultado["messages"]:
        if m.type == "tool":
            contagem[m.name] += 1
            if m.content.startswith("Erro"):
                recusados.append(args[m.tool_call_id])
        elif m.type == "ai" and not m.text.startswith("Model call limits"):
            chamadas += 1
            args |= {p["id"]: p["args"] for p in m.tool_calls}
    return dict(contagem=contagem, recusados=recusados, chamadas=chamadas)
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(349)


@pytest.mark.parametrize(
    "edit", [(), ("recusados=recusados", "recusados=tuple(recusados), extra=1")]
)
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('m.content.startswith("Erro")', '"Erro" in m.content', "em `recusados`"),
        (' and not m.text.startswith("Model call limits")', "", "freada"),
        ("Counter(),", "Counter(total=0),", "em `contagem`"),
        ("chamadas=chamadas", "vezes=chamadas", "faltou a chave `chamadas`"),
        ('m.type == "ai" and ', "", "Confira o `.type`"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)
