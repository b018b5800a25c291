import textwrap

from tests.answers import Table, editor
from tests.answers.styles import IMPORTS

edit = editor("perguntar_sem_travar")
CALL = 'await agente.ainvoke({"messages": pergunta})'
perguntar_sem_travar = Table(
    "perguntar_sem_travar",
    right={
        "a task": "import asyncio\n" + edit(CALL, f"await asyncio.create_task({CALL[6:]})"),
        "a deadline": "import asyncio\n" + edit(CALL, f"await asyncio.wait_for({CALL[6:]}, 60)"),
        "a thread": "import asyncio\n"
        + edit(CALL, 'await asyncio.to_thread(agente.invoke, {"messages": pergunta})'),
        "a list of messages": edit(": pergunta}", ': [("user", pergunta)]}', ".content", ".text"),
        "a pause": "import asyncio\n"
        + edit("    resultado =", "    await asyncio.sleep(0.001)\n    resultado ="),
        "a sleep in a thread": "import asyncio, time\n"
        + edit(
            "    resultado =", "    await asyncio.to_thread(time.sleep, 0.001)\n    resultado ="
        ),
    },
    wrong={
        "no await": (edit("await ", ""), "falta um `await`"),
        "await on invoke": (edit("ainvoke", "invoke"), "`invoke` segura o laço"),
        "blocking": (edit("await agente.a", "agente."), "nada mais pôde rodar"),
        "plain def": (edit("async ", "", "await agente.a", "agente."), "`def` comum"),
        "no brackets": (edit(CALL, CALL + '["messages"]'), "confira os parênteses"),
        "bare question": (edit('{"messages": pergunta}', "pergunta"), "recebe um dicionário"),
        "fixed question": (edit(": pergunta}", ': "Oi"}'), "o modelo leu `'Oi'`"),
        "second message": (edit("[-1]", "[1]"), "a última mensagem"),
        "whole message": (edit(".content", ""), "mensagem inteira"),
        "time.sleep": (
            "import time\n" + edit("    return", "    time.sleep(5)\n    return"),
            "`time.sleep(5)`",
        ),
        "sleep, by its name": (
            "from time import sleep\n"
            + edit("    resultado =", "    sleep(0.01)\n    resultado ="),
            "bloqueia o laço",
        ),
        "no await, behind an except": (
            "async def perguntar_sem_travar(agente, pergunta):\n    try:\n"
            f"        r = {CALL[6:]}\n        return r['messages'][-1].content\n"
            "    except Exception:\n        return 'Erro'",
            "falta um `await`",
        ),
    },
    unforeseen={
        "content as a method": (edit(".content", ".content()"), "'str' object is not callable"),
        "no index": (edit("[-1]", ""), "'list' object has no attribute 'content'"),
        "a misspelt method": (edit("ainvoke", "async_invoke"), "no attribute 'async_invoke'"),
        "the type for the text": (edit(".content", ".type"), "recebi `'ai'`"),
    },
)

edit = editor("buscar_endereco")
ERROR = 'return f"Erro: não conheço o CEP {cep}. Confira os números e o hífen."'
SUBCLASS = """
from grader.prontas.correios import consultar_cep
class Busca(BaseTool):
    name: str = "buscar_endereco"
    description: str = "Finds an address."
    def _run(self, cep: str):
        raise NotImplementedError
    async def _arun(self, cep: str):
        return await consultar_cep(cep) or "Unknown CEP"
buscar_endereco = Busca()
"""
buscar_endereco = Table(
    "buscar_endereco",
    right={
        "subclass": IMPORTS + SUBCLASS,
        "StructuredTool": IMPORTS
        + edit("@tool\n", "")
        + "\nbuscar_endereco = StructuredTool.from_function(coroutine=buscar_endereco)",
        "a sentence": edit("return endereco", 'return f"O CEP {cep} fica em {endereco}."'),
        "dicts": edit(
            "return endereco", 'return {"rua": endereco}', ERROR, 'return {"erro": "não há"}'
        ),
        "an error beside an empty field": edit(ERROR, 'return {"rua": None, "erro": "não há"}'),
        "Annotated": IMPORTS + edit("cep: str", 'cep: Annotated[str, "Com hífen."]'),
        "looks in the table first": "from grader.prontas.correios import ENDERECOS\n"
        + edit("consultar_cep(cep)", "consultar_cep(cep) if cep in ENDERECOS else None"),
        "remembers": "vistos = {}\n" + edit("= await", "= vistos[cep] = vistos.get(cep) or await"),
        "an error that quotes the None": edit(ERROR, 'return "Erro: a consulta devolveu None."'),
    },
    wrong={
        "no decorator": (edit("@tool\n", ""), "`@tool`"),
        "plain def": (edit("async ", "", "await ", ""), "`def` comum"),
        "no await": (edit("await ", ""), "falta um `await`"),
        "no await, in a sentence": (
            edit("await ", "", "return endereco", 'return f"Fica em {endereco}"'),
            "falta um `await`",
        ),
        "await after the test": (
            edit("await ", "", "return endereco", "return await endereco"),
            "`endereco = ‹corrotina›`",
        ),
        "None in a sentence": (edit(ERROR, 'return f"Endereço: {endereco}"'), "erro legível"),
        "raises": (edit(ERROR, 'raise ValueError("CEP desconhecido")'), "pede uma frase"),
        "asyncio.run": (
            "import asyncio\n"
            + edit("await consultar_cep(cep)", "asyncio.run(consultar_cep(cep))"),
            "Já existe um laço",
        ),
        "reads the table itself": (
            "from grader.prontas.correios import ENDERECOS\n"
            + edit("await consultar_cep(cep)", "ENDERECOS.get(cep)"),
            "só `consultar_cep` conhece",
        ),
        "reads the table through the module": (
            "from grader.prontas import correios\n"
            + edit("await consultar_cep(cep)", "correios.ENDERECOS.get(cep)"),
            "só `consultar_cep` conhece",
        ),
        "fixed CEP": (edit("consultar_cep(cep)", 'consultar_cep("01310-100")'), "Atlântica"),
        "a default address": (edit(ERROR, 'return "Avenida Paulista, São Paulo"'), "erro legível"),
    },
    unforeseen={
        "the test inverted": (edit("is None", "is not None"), "saiu pela linha 11"),
        "the CEP for the address": (edit("return endereco", "return cep"), "`return cep`"),
        "the hyphen dropped": (
            edit("consultar_cep(cep)", 'consultar_cep(cep.replace("-", ""))'),
            "`endereco = None`",
        ),
        "only the street": (
            edit("return endereco", 'return endereco.split(",")[0]'),
            "recebi `'Avenida Paulista'`",
        ),
    },
)

HEAD = """
import asyncio
from concurrent.futures import ThreadPoolExecutor, as_completed
def texto(resultado):
    return resultado["messages"][-1].content
"""


def written(body, keyword="async def"):
    """An answer whose `body` leaves the agent's results in `rs`."""
    lines = f'es = [{{"messages": p}} for p in perguntas]\n{body}\nreturn [texto(r) for r in rs]'
    header = f"{keyword} perguntar_em_paralelo(agente, perguntas):\n"
    return HEAD + header + textwrap.indent(lines, "    ")


edit = editor("perguntar_em_paralelo")
TASKS = "ts = [asyncio.create_task(agente.ainvoke(e)) for e in es]\n"
POOL = "with ThreadPoolExecutor(len(es)) as pool:\n    "
perguntar_em_paralelo = Table(
    "perguntar_em_paralelo",
    right={
        "tasks": written(TASKS + "rs = [await t for t in ts]"),
        "wait": written(TASKS + "await asyncio.wait(ts)\nrs = [t.result() for t in ts]"),
        "TaskGroup": written(
            "async with asyncio.TaskGroup() as g:\n"
            "    ts = [g.create_task(agente.ainvoke(e)) for e in es]\nrs = [t.result() for t in ts]"
        ),
        "abatch": written("rs = await agente.abatch(es)"),
        "batch": written("rs = agente.batch(es)"),
        "batch in a thread": written("rs = await asyncio.to_thread(agente.batch, es)"),
        "to_thread": written(
            "rs = await asyncio.gather(*(asyncio.to_thread(agente.invoke, e) for e in es))"
        ),
        "a loop in each thread": written(
            "rs = await asyncio.gather(\n"
            "    *(asyncio.to_thread(asyncio.run, agente.ainvoke(e)) for e in es))"
        ),
        "a pool": written(POOL + "rs = list(pool.map(agente.invoke, es))"),
        "a pool, awaited": written(
            POOL + "rs = await asyncio.gather(\n"
            "    *(asyncio.wrap_future(pool.submit(agente.invoke, e)) for e in es))"
        ),
        "staggered": written(
            "ts = []\nfor e in es:\n    ts.append(asyncio.create_task(agente.ainvoke(e)))\n"
            "    await asyncio.sleep(0.01)\nrs = await asyncio.gather(*ts)"
        ),
        "a deadline": written(
            "rs = await asyncio.wait_for(asyncio.gather(*map(agente.ainvoke, es)), 30)"
        ),
        "put back in order": written(
            "rs = [None] * len(es)\n"
            "async for i, r in agente.abatch_as_completed(es):\n    rs[i] = r"
        ),
        "streams": written(
            "async def f(e): return [r async for r in agente.astream(e, stream_mode='values')][-1]"
            "\nrs = await asyncio.gather(*map(f, es))"
        ),
        "repeats asked once": written(
            "ts = {p: asyncio.create_task(agente.ainvoke({'messages': p})) for p in {*perguntas}}"
            "\nrs = [await ts[p] for p in perguntas]"
        ),
    },
    wrong={
        "in sequence": (written("rs = [await agente.ainvoke(e) for e in es]"), "em sequência"),
        "coroutines first, then in sequence": (
            written("cs = [agente.ainvoke(e) for e in es]\nrs = [await c for c in cs]"),
            "em sequência",
        ),
        "each task awaited at once": (
            written("rs = [await asyncio.create_task(agente.ainvoke(e)) for e in es]"),
            "em sequência",
        ),
        "threads in sequence": (
            written("rs = [await asyncio.to_thread(agente.invoke, e) for e in es]"),
            "em sequência",
        ),
        "in sequence, with a deadline": (
            written("rs = [await asyncio.wait_for(agente.ainvoke(e), 30) for e in es]"),
            "em sequência",
        ),
        "in batches": (
            written("rs = await agente.abatch(es, {'max_concurrency': 3})"),
            "só 3 chegaram juntas",
        ),
        "blocking": (written("rs = [agente.invoke(e) for e in es]"), "`invoke` segura o laço"),
        "blocking, gathered": (
            written(
                "async def f(e): return agente.invoke(e)\nrs = await asyncio.gather(*map(f, es))"
            ),
            "`invoke` segura o laço",
        ),
        "invoke given to gather": (edit("ainvoke", "invoke"), "`invoke` segura o laço"),
        "plain def": (written("rs = agente.batch(es)", "def"), "`def` comum"),
        "plain def with asyncio.run": (
            written("rs = asyncio.run(agente.abatch(es))", "def"),
            "`async def`",
        ),
        "gather not awaited": (edit("await ", ""), "falta um `await`"),
        "gather returned": (
            written("return asyncio.gather(*map(agente.ainvoke, es))"),
            "falta um `await`",
        ),
        "coroutines returned": (
            written("return list(map(agente.ainvoke, es))"),
            "falta um `await`",
        ),
        "coroutines read": (written("rs = list(map(agente.ainvoke, es))"), "falta um `await`"),
        "tasks read": (written(TASKS + "rs = ts"), "falta um `await`"),
        "results read too soon": (
            written(TASKS + "rs = [t.result() for t in ts]"),
            "falta um `await`",
        ),
        "a list awaited": (written(TASKS + "rs = await ts"), "`asyncio.gather`"),
        "no star": (edit("(*", "("), "asterisco"),
        "no star, a generator": (
            written("rs = await asyncio.gather(agente.ainvoke(e) for e in es)"),
            "asterisco",
        ),
        "awaited before gather": (edit("[agente.a", "[await agente.a"), "valores prontos"),
        "as they finish": (
            written(TASKS + "rs = [await t for t in asyncio.as_completed(ts)]"),
            "fora da ordem",
        ),
        "as the threads finish": (
            written(
                POOL + "fs = [pool.submit(agente.invoke, e) for e in es]\n"
                "    rs = [f.result() for f in as_completed(fs)]"
            ),
            "fora da ordem",
        ),
        "called before the thread": (
            written(
                "rs = await asyncio.gather(*(asyncio.to_thread(agente.invoke(e)) for e in es))"
            ),
            "a função e os argumentos separados",
        ),
        "agent called": (edit("agente.ainvoke", "agente"), "use o método"),
        "whole states": (written("return await agente.abatch(es)"), "resultado inteiro"),
        "whole messages": (edit(".content", ""), "mensagem inteira"),
        "second message": (edit("[-1]", "[1]"), "última mensagem"),
        "one conversation": (
            written("rs = [await agente.ainvoke({'messages': perguntas})]"),
            "uma resposta para cada pergunta",
        ),
        "repeats dropped": (edit("in perguntas", "in dict.fromkeys(perguntas)"), "mesmo repetida"),
        "ten at a time": (
            written("rs = await agente.abatch(es, {'max_concurrency': 10})"),
            "De 33 perguntas, só 10",
        ),
        "two hundred at a time": (
            written(
                "vagas = asyncio.Semaphore(200)\nasync def f(e):\n"
                "    async with vagas: return await agente.ainvoke(e)\n"
                "rs = await asyncio.gather(*map(f, es))"
            ),
            "De 257 perguntas, só 200",
        ),
    },
    unforeseen={
        "the list emptied at each turn": (
            written(TASKS + "for t in ts:\n    rs = []\n    rs.append(await t)"),
            "'Que horas fecha?']`, esperava uma resposta para cada pergunta e recebi",
        ),
        "only the first text": (
            edit("in resultados]", "in resultados[:1]]"),
            "recebi `['Aceitamos, sim.']`",
        ),
        "sorted": (
            edit("return [", "return sorted([", "in resultados]", "in resultados])"),
            "fora da ordem",
        ),
        "the first question for all": (
            edit(": pergunta}", ": perguntas[0]}"),
            "Para `'Aceita Pix?'`",
        ),
        "one at a time, by a lock": (
            written("rs = await agente.abatch(es, {'max_concurrency': 1})"),
            "não saíram juntas",
        ),
    },
)

TABLES = [perguntar_sem_travar, buscar_endereco, perguntar_em_paralelo]
