import pytest

from grader.course.familias.filas import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "13308cb918fc739c"

ANOTHER_STYLE = """
import asyncio
from collections import defaultdict

async def NOME(recados, agente):
    vez = defaultdict(asyncio.Lock)

    async def um(cliente, pergunta):
        async with vez[cliente]:
            for _ in range(2):
                try:
                    r = await agente.ainvoke({"messages": [{"role": "user", "content": pergunta}]})
                    conferiu = any(m.type == "tool" for m in r["messages"])
                    return ("" if conferiu else "Sem conferir: ") + r["messages"][-1].content
                except ConnectionError:
                    pass
            return "Já retornamos."

    return await asyncio.gather(*(um(c, p) for c, p in recados))
"""
SECOND_SEED = 7102
SECOND = """
import asyncio

async def NOME(recados, agente):
    textos = ["Tente mais tarde."] * len(recados)
    async def fila(inicio):
        for i in range(inicio, len(recados), 2):
            entrada = {"messages": [{"role": "user", "content": recados[i][1]}]}
            try:
                try:
                    r = await agente.ainvoke(entrada)
                except ConnectionError:
                    r = await agente.ainvoke(entrada)
            except ConnectionError:
                continue
            n = sum(m.type == "tool" for m in r["messages"])
            textos[i] = f"[{n}] {r['messages'][-1].content}"
    await asyncio.gather(fila(0), fila(1))
    return textos
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(24)


@pytest.mark.parametrize(
    "edit", [(), ('any(m.type == "tool" for m in r["messages"])', 'len(r["messages"]) > 2')]
)
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("vez[cliente]", "vez[pergunta]", "não esperou a vez"),
        ("vez[cliente]", "vez[0]", "esperou demais"),
        ("await agente.ainvoke", "agente.invoke", "pede `ainvoke`"),
        ("return await asyncio", "return asyncio", "falta um `await`"),
        ("range(2)", "range(3)", "chamado 2 vezes, e foi chamado 3 vezes"),
        ('{"messages": [', '{"mensagens": [', 'a chave `"messages"`'),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)


def test_a_whole_answer_to_other_rules_passes():
    assert card_of(FAMILY.variant(SECOND_SEED), SECOND) == ""


def test_two_results_of_one_round_count_as_two():
    edit = 'm.type == "tool"', 'bool(getattr(m, "tool_calls", 0))'
    assert "recebi `['[2]" in card_of(FAMILY.variant(SECOND_SEED), SECOND, *edit)
