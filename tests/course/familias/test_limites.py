import pytest

from grader.course.familias.limites import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "1c4de7f85ea8ee26"

ANOTHER_STYLE = """
import json

def NOME(pedido, cerebro, ferramentas, limite):
    conversa = [dict(role="user", content=pedido)]
    total, anterior = 0, None
    m = cerebro(conversa)
    while "tool_calls" in m:
        atual = [[c["function"]["name"], json.loads(c["function"]["arguments"])]
                 for c in m["tool_calls"]]
        if atual == anterior or total + len(atual) > limite:
            m = cerebro(conversa + [dict(role="user", content="Responda com o que já tem.")])
            break
        conversa = conversa + [m]
        for c, (nome, args) in zip(m["tool_calls"], atual):
            valor = ferramentas[nome](**args)
            conversa.append(dict(role="tool", tool_call_id=c["id"], content=f"{valor}"))
            total += 1
        anterior = atual
        m = cerebro(conversa)
    return m["content"], total
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(166)


@pytest.mark.parametrize("edit", [(), ('role="tool",', 'role="tool", name=nome,')])
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("> limite", ">= limite", "Responda com o que já tem."),
        ("total + len(atual) >", "total >=", "`limite=5`"),
        ("anterior = atual", "pass", "terceira leva igual à segunda"),
        ('f"{valor}"', "valor", "`str` faz dele um texto"),
        ("conversa + [m]", "conversa", "falta a mensagem"),
        ("total += 1", "total += len(atual)", "em `execucoes`"),
        ("(**args)", "(*args)", "Linha"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)


FROM_THE_STATEMENT = """
from collections import Counter


def loop_da_floricultura(pedido, cerebro, ferramentas, limite):
    conversa = [{"role": "user", "content": pedido}]
    feitas, tamanhos, ultimo = [], [], "Nada apurado."
    while True:
        m = cerebro(conversa)
        if not m.get("tool_calls"):
            return m["content"], tamanhos
        leva = [
            (c["function"]["name"], json.loads(c["function"]["arguments"]))
            for c in m["tool_calls"]
        ]
        if max(Counter(n for n, _ in feitas + leva).values()) > limite or any(
            c in feitas for c in leva
        ):
            return ultimo, tamanhos
        conversa.append(m)
        for c, (n, a) in zip(m["tool_calls"], leva):
            ultimo = str(ferramentas[n](**a))
            conversa.append({"role": "tool", "tool_call_id": c["id"], "content": ultimo})
        feitas += leva
        tamanhos.append(len(leva))
"""


def test_an_answer_written_from_the_statement_passes():
    variant = FAMILY.variant(7101)
    assert card_of(variant, variant.starter + FROM_THE_STATEMENT) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("c in feitas for c in leva", "c in feitas for c in leva[-1:]", "repetida e uma nova"),
        ("c in feitas for", "(feitas + leva).count(c) > 1 for", "dentro da primeira leva"),
    ],
)
def test_a_near_miss_fails(old, new, words):
    variant = FAMILY.variant(7101)
    assert words in card_of(variant, variant.starter + FROM_THE_STATEMENT, old, new)
