import pytest

from grader.course.familias.cotacoes import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "e5efdaa924fc91a5"

ANOTHER_STYLE = """
import asyncio

async def NOME(itens, fabrica, atacado):
    achados = {}

    async def um(item):
        preco = await fabrica(item) or await atacado(item)
        if preco:
            achados[item] = preco

    fila = sorted(set(itens), key=itens.index)
    while fila:
        tarefas = [asyncio.create_task(um(item)) for item in fila[:2]]
        for tarefa in tarefas:
            await tarefa
        fila = fila[2:]
    return achados
"""
SECOND_SEED = 7102
SECOND = """
import asyncio

async def NOME(itens, fabrica, atacado):
    precos = {}
    async def cotar(item):
        p = await fabrica(item)
        if p is not None and p > 50:
            outro = await atacado(item)
            if outro is not None and outro < p:
                p = outro
        precos[item] = p
    unicos = sorted(set(itens), key=itens.index)
    n = len(unicos) // 2
    for grupo in [unicos[:n], unicos[n:]]:
        async with asyncio.TaskGroup() as tg:
            for item in grupo:
                tg.create_task(cotar(item))
    return sum(precos[i] or 0 for i in itens), [i for i in unicos if precos[i] is None]
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(168)


@pytest.mark.parametrize(
    "edit",
    [
        (),
        ("await fabrica(item)", "await asyncio.wait_for(fabrica(item), 60)"),
        ("for tarefa in tarefas:", "for tarefa in asyncio.as_completed(tarefas):"),
    ],
)
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("asyncio.create_task(um(item))", "um(item)", "esperou demais"),
        ("fila[:2]]", "fila]\n        fila = []", "não esperou a vez"),
        ("sorted(set(itens), key=itens.index)", "itens", "chamado 1 vez, e foi chamado 2 vezes"),
        ("or await atacado", "or atacado", "falta um `await`"),
        ("if preco:", "if True:", "None"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)


def test_a_whole_answer_to_other_rules_passes():
    assert card_of(FAMILY.variant(SECOND_SEED), SECOND) == ""


def test_the_missing_items_are_not_listed_as_they_arrive():
    edit = "i for i in unicos if", "i for i in precos if"
    assert "(None, None)" in card_of(FAMILY.variant(SECOND_SEED), SECOND, *edit)
