import pytest

from grader.course.familias.filas import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "69c090d0b23ff115"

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
        ("range(2)", "range(3)", "deviam ser 2, e foram 3"),
        ('{"messages": [', '{"mensagens": [', 'a chave `"messages"`'),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)
