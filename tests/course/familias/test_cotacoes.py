import pytest

from grader.course.familias.cotacoes import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "e070c75fa1e79d7b"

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
        ("sorted(set(itens), key=itens.index)", "itens", "deviam ser 1, e foram 2"),
        ("or await atacado", "or atacado", "falta um `await`"),
        ("if preco:", "if True:", "None"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)
