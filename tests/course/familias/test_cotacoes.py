from tests.course.familias.grading import Sample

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

SAMPLES = [
    Sample(
        168,
        ANOTHER_STYLE,
        right=[
            ("await fabrica(item)", "await asyncio.wait_for(fabrica(item), 60)"),
            ("for tarefa in tarefas:", "for tarefa in asyncio.as_completed(tarefas):"),
        ],
        wrong=[
            ("asyncio.create_task(um(item))", "um(item)", "esperou demais"),
            ("fila[:2]]", "fila]\n        fila = []", "não esperou a vez"),
            (
                "sorted(set(itens), key=itens.index)",
                "itens",
                "chamado 1 vez, e foi chamado 2 vezes",
            ),
            ("or await atacado", "or atacado", "falta um `await`"),
            ("if preco:", "if True:", "None"),
        ],
    ),
    Sample(
        7102,
        SECOND,
        wrong=[
            # The missing items are not listed as they arrive.
            ("i for i in unicos if", "i for i in precos if", "(None, None)"),
        ],
    ),
]
