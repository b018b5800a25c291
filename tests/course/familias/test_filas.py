from tests.course.familias.grading import Sample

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

SAMPLES = [
    Sample(
        24,
        ANOTHER_STYLE,
        right=[('any(m.type == "tool" for m in r["messages"])', 'len(r["messages"]) > 2')],
        wrong=[
            ("vez[cliente]", "vez[pergunta]", "não esperou a vez"),
            ("vez[cliente]", "vez[0]", "esperou demais"),
            ("await agente.ainvoke", "agente.invoke", "pede `ainvoke`"),
            ("return await asyncio", "return asyncio", "falta um `await`"),
            ("range(2)", "range(3)", "chamado 2 vezes, e foi chamado 3 vezes"),
            ('{"messages": [', '{"mensagens": [', 'a chave `"messages"`'),
        ],
    ),
    Sample(
        7102,
        SECOND,
        wrong=[
            # Two results of one round count as two.
            ('m.type == "tool"', 'bool(getattr(m, "tool_calls", 0))', "recebi `['[2]"),
        ],
    ),
]
