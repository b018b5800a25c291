import pytest

from grader.course.familias.destinatarios import FAMILY
from tests.course.familias.grading import card, passes

DIGEST = "7ebce0f85b5afbfb"
VARIANT = FAMILY.variant(0)
RIGHT = [
    """
import re

def despachar_contrato(para, texto, enviar):
    faltam = {nome + "@imoveis.example" for nome in ("ana", "dora", "iara")}
    feitos = ()
    for e in re.split(r"[;,\\s]+", para.lower()):
        if e in faltam:
            faltam.remove(e)
            enviar(texto=re.sub(r"\\d", "*", texto), endereco=e)
            feitos += (e,)
    return feitos or "Erro: ninguém da lista."
""",
    VARIANT.answer.replace("enderecos = []", "enderecos = list()\n    para = para.casefold()"),
]
WRONG = [
    (("return endereco in", 'return "imoveis.example" in endereco #'), "em algum ponto"),
    ((" and endereco not in enderecos", ""), "são o mesmo"),
    (("    return aceitos", "        return aceitos"), "Devia acontecer"),
    (("enviar(endereco, texto)", "enviar(para, texto)"), "Aconteceu: `enviar("),
    (("return aceitos", "return len(aceitos)"), "pede uma lista"),
]


@pytest.mark.parametrize("source", RIGHT)
def test_other_styles_pass(source):
    assert passes(VARIANT, source)


@pytest.mark.parametrize(("edits", "words"), WRONG)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)
