from collections.abc import Sequence

from grader.checking import Crash, Exercise, Mistake, is_function, show, wrong_kind
from grader.course.aula16._feira import SYMPTOMS, FeiraRun, at_the_feira

_PATH = "/cupons"


def _stock(run: FeiraRun, pages: Sequence[int]) -> list[int]:
    """Out of order and with repetitions, as a list may be."""
    items = [100 + n * 7 % 19 for n in range(sum(pages))]
    run.feira.rotas[_PATH], run.feira.tamanhos = items, list(pages)
    return list(items)


def _expect_all(run: FeiraRun, pages: Sequence[int], context: str) -> None:
    items = _stock(run, pages)
    received = run.result(context, _PATH)
    if not isinstance(received, list):
        raise Mistake(f"{context}, recebi {show(received)}.", wrong_kind(received, items))
    if len(received) != len(items):
        raise Mistake(
            f"{context}, esperava uma lista de tamanho {len(items)} e recebi uma de tamanho "
            f"{len(received)}: {show(received)}.\n{run.story()}"
        )
    if received != items:
        raise Mistake(f"{context}, esperava {show(items)} e recebi {show(received)}.")
    run.expect_requests(len(pages), context)


@at_the_feira("Junta as páginas, na ordem")
def _joins(run: FeiraRun) -> None:
    _expect_all(run, [10, 10, 3], "Com páginas de 10, 10 e 3 itens")


@at_the_feira("Para na última página, e só nela")
def _stops(run: FeiraRun) -> None:
    _expect_all(run, [10, 10], "Com duas páginas cheias, de 10 itens")
    _expect_all(run, [4, 0, 2], "Com páginas de 4, 0 e 2 itens")
    _expect_all(run, [1] * 11, "Com 11 páginas de um item")
    _expect_all(run, [0], "Com a lista vazia")


@at_the_feira("Não entrega meia lista", passive=True)
def _all_or_nothing(run: FeiraRun) -> None:
    import httpx

    _stock(run, [10, 5])
    context = "Com um 403 na segunda página"
    try:
        received = run.result(context, _PATH, faults=[None, *[403] * 30])
    except Crash as crash:
        if isinstance(crash.error, httpx.HTTPStatusError):
            return
        crash.cause = "O enunciado pede um `httpx.HTTPStatusError`, que diz qual foi o código."
        raise
    raise Mistake(f"{context}, esperava um `httpx.HTTPStatusError` e recebi {show(received)}.")


EXERCISE = Exercise(
    id="listar_tudo",
    title="Ler todas as páginas de uma lista",
    starter="""
def listar_tudo(api, caminho):
    itens, params = [], {}
    while True:
        pagina = api.get(caminho, params=params).json()
        itens = pagina.get("itens", [])
        if len(itens) < 10:
            return itens
        params = {"cursor": pagina["proxima"]}
""",
    checks=[is_function("api", "caminho"), _joins, _stops, _all_or_nothing],
    symptoms=SYMPTOMS,
    hints=[
        "O que acontece com os itens da primeira página quando chega a segunda? E quem sabe se a "
        "lista acabou: o tamanho da página ou a Feira?",
        'Acumule com `+=` e pare quando `pagina["proxima"]` for `None`. Antes do `.json()`, chame '
        "`.raise_for_status()`.",
    ],
    why="Só `proxima` diz se acabou: página cheia pode ser a última, e página vazia pode não ser. "
    "E a exceção impede que meia lista chegue ao modelo com cara de lista inteira.",
)
