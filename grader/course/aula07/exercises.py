from grader.checking import Exercise, is_function, is_tool
from grader.course.aula07 import address, asking

perguntar_sem_travar = Exercise(
    id="perguntar_sem_travar",
    title="Esperar o agente com await",
    starter="""
async def perguntar_sem_travar(agente, pergunta):
    resultado = ...  # troque os três pontos pela chamada ao agente
    return resultado["messages"][-1].content
""",
    checks=[is_function("agente", "pergunta"), *asking.ONE_QUESTION],
    hints=[
        'Na aula 06 você escrevia `agente.invoke({"messages": pergunta})`. A entrada é a mesma.',
        "São duas mudanças: um `a` no nome do método e um `await` na frente da chamada.",
    ],
    why="`ainvoke` devolve uma corrotina, e o `await` a faz rodar e entrega o resultado. Durante a "
    "espera pelo modelo, o laço de eventos fica livre para outras tarefas.",
)

buscar_endereco = Exercise(
    id="buscar_endereco",
    title="Consertar uma ferramenta async",
    starter='''
from langchain_core.tools import tool

from grader.prontas.correios import consultar_cep


@tool
def buscar_endereco(cep: str) -> str:
    """Informa a rua e a cidade de um CEP no formato 01310-100."""
    return consultar_cep(cep)
''',
    checks=[*is_tool("buscar_endereco", cep=str), *address.ASYNC_TOOL],
    hints=[
        "`consultar_cep` é async: chamada sem `await`, devolve uma corrotina, e não o endereço.",
        "Só cabe `await` dentro de `async def`. Guarde o resultado e teste se ele `is None`.",
    ],
    why="O `await` vem antes do `if`, porque uma corrotina nunca é `None`: só o resultado dela diz "
    "se o CEP existe. Para o modelo nada muda, já que o esquema é o mesmo.",
)

perguntar_em_paralelo = Exercise(
    id="perguntar_em_paralelo",
    title="Fazer várias perguntas ao mesmo tempo",
    starter="""
import asyncio


async def perguntar_em_paralelo(agente, perguntas): ...
""",
    checks=[is_function("agente", "perguntas"), *asking.MANY_QUESTIONS],
    hints=[
        "Monte uma lista com um `agente.ainvoke(...)` para cada pergunta, ainda sem `await`.",
        "`await asyncio.gather(*lista)` põe todas para rodar e devolve os resultados na ordem.",
        'De cada resultado, tire `["messages"][-1].content`.',
    ],
    why="A primeira lista só guarda corrotinas paradas. `gather` dispara todas, e há um único "
    "`await`, pelo conjunto. Os resultados voltam na ordem pedida, seja qual for a de chegada.",
)

EXERCISES = [perguntar_sem_travar, buscar_endereco, perguntar_em_paralelo]
