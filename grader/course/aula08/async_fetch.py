import inspect
from dataclasses import replace
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    during,
    expect,
    is_function,
    latest_call,
    naming_early_calls,
)
from grader.course.aula08._fetch_rules import RULES, SYMPTOMS, opens
from grader.course.aula08._sites import PATIENT, Sites, on_the_sites


@on_the_sites("Não trava enquanto espera", required=True)
def _overlaps(sites: Sites) -> None:
    import asyncio

    def visit() -> Any:
        return sites.answer(f"{sites.shop.url}/dupla", [sites.shop.endereco], PATIENT)

    async def both() -> list[Any]:
        if not inspect.isawaitable(first := visit()):
            raise Mistake("Sua função não aceita `await`.", "Comece a definição com `async def`.")
        return list(await asyncio.gather(first, visit()))

    context = "Com duas chamadas num `gather`"
    with during(context):
        pages = call(both)
    if "Um de cada vez." in pages:
        trace = latest_call()
        mistake = Mistake(f"{context}, elas não chegaram juntas ao site: uma esperou a outra.")
        if trace.wrote(r"get\(|_url\(") and not trace.wrote(r"\bawait\b"):
            mistake.cause = (
                "Não há `await` na sua função, e sem ele ela nunca cede a vez. Uma chamada comum "
                "bloqueia, mesmo dentro de `async def`."
            )
        raise mistake
    expect(pages, ["Chegamos juntos."] * 2, context)


EXERCISE = Exercise(
    id="async_fetch",
    title="Abrir páginas sem travar",
    starter="""
import asyncio

from grader.prontas import web


async def async_fetch(url: str, permitidos: list[str], prazo: float) -> str:
    return ...  # troque os três pontos pela visita
""",
    checks=[
        is_function("url", "permitidos", "prazo"),
        replace(opens, run=naming_early_calls()(opens.run)),
        _overlaps,
        *RULES,
    ],
    symptoms={
        **SYMPTOMS,
        r"object (str|Response) can't be used in 'await'|'(str|Response)' object can't be await": (
            "O que vem depois desse `await` já é um resultado pronto, e não algo por esperar."
        ),
    },
    hints=[
        "`web.fetch_url` já cumpre as regras, mas bloqueia. Na tabela da aula 07, veja o que fazer "
        "com uma função que não tem versão async.",
        "`funcao_lenta(x, y)` vira `await asyncio.to_thread(funcao_lenta, x, y)`. Repare que a "
        "função vai sem parênteses: quem a chama é a thread.",
    ],
    why="A espera fica com uma thread, e o laço de eventos segue livre. As regras continuam num "
    "lugar só: o furo que você fechar em `fetch_url` fecha também na gêmea.",
)
