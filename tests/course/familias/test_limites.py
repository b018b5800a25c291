import pytest

from grader.course.familias.limites import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "5b7612e25150e7a0"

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
