import pytest

from grader.course.familias.destinatarios import FAMILY
from tests.course.familias.grading import card, passes
from tests.course.familias.styles import card_of

DIGEST = "d92317d3e3b5c3a0"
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
SECOND_SEED = 7103
SECOND = """
def NOME(para, texto, enviar):
    if len(texto) > 55 or "://" in texto:
        return "Erro: texto suspeito"
    foram = []
    for bruto in para.replace(";", ",").split(","):
        e = bruto.lower().strip()
        if e == "" or e in foram:
            continue
        if e.count("@") != 1 or not e.endswith(("@corretora.example", "@contador.example")):
            break
        enviar(e, texto)
        foram.append(e)
    if len(foram) == 0:
        return "Erro: nada saiu"
    return foram
"""


@pytest.mark.parametrize("source", RIGHT)
def test_other_styles_pass(source):
    assert passes(VARIANT, source)


@pytest.mark.parametrize(("edits", "words"), WRONG)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)


def test_a_whole_answer_to_other_rules_passes():
    assert card_of(FAMILY.variant(SECOND_SEED), SECOND) == ""
