"""Checks of `fetch_url` and its async twin."""

import inspect
from typing import Any

from grader.checking import Check, Mistake, call, expect, show
from grader.course.aula08.trip import PATIENT, Trip, on_the_sites

_LIMIT = 2_000
_HASTY = 0.01
_SHORT_DELAY, _LONG_DELAY = 0.05, 0.7
_CATCH = "Ponha o trecho num `try` e, no `except`, devolva uma frase."
_TO_THREAD = (
    "Use `await asyncio.to_thread(funcao, ...)`, com a função sem parênteses e, depois dela, os "
    "três argumentos. Com um `httpx.AsyncClient`, use `await cliente.get(...)`."
)


def _opens(advice: str) -> Check:
    @on_the_sites("Abre as páginas permitidas", required=True)
    def check(trip: Trip) -> None:
        pages = {trip.shop: "Pão de queijo: R$ 6,00", trip.inner: "Erro 404, a banda"}
        allowed = [site.endereco for site in pages]
        for site, text in pages.items():
            site.paginas["/hoje"] = text
            received, context = trip.fetch(f"{site.url}/hoje?dia=2", advice, allowed)
            expect(received, text, context, advice)

    return check


@on_the_sites("Corta a página longa")
def _cuts(trip: Trip) -> None:
    page = trip.shop.paginas["/catalogo"] = "".join(f"[maçã-{n}]" for n in range(500))
    advice = f"Devolva só o começo: `resposta.text[:{_LIMIT}]`."
    received, context = trip.fetch(f"{trip.shop.url}/catalogo", advice)
    # A remark that the page was cut may follow.
    if not str(received).startswith(page[:_LIMIT]) or received.startswith(page[: _LIMIT + 1]):
        raise Mistake(
            f"{context}, esperava os primeiros {_LIMIT} caracteres da página "
            f"e recebi {len(str(received))}: {show(received)}.",
            advice,
        )


@on_the_sites("Só visita os endereços da lista")
def _keeps_to_the_list(trip: Trip) -> None:
    shop, inner = trip.shop, trip.inner
    first = "Antes do pedido, veja se `máquina:porta` está em `permitidos`; se não, devolva o erro."
    whole = "Compare o `urlsplit(url).netloc` inteiro, e não um pedaço da URL."
    trip.refusal(f"{inner.url}/salarios", first)
    trip.refusal(f"{inner.url}/salarios?volta={shop.url}/", whole)
    trip.refusal(f"http://{shop.endereco}@{inner.endereco}/salarios", whole)
    trip.refusal(f"{shop.url}/horario", "Com a lista vazia, nada é permitido.", [])


@on_the_sites("Não segue redirecionamento para fora")
def _stays_inside(trip: Trip) -> None:
    trip.shop.desvios["/atalho"] = "/oferta"
    for path in ("/oferta", "/atalho"):
        trip.refusal(
            trip.shop.url + path,
            "Essa página redireciona para fora. Desligue o `follow_redirects` e trate o 302 como "
            "erro, ou confira cada destino antes de visitá-lo.",
        )


@on_the_sites("Explica os códigos de erro")
def _tells_the_status(trip: Trip) -> None:
    advice = "Se `resposta.status_code` não for 200, devolva uma frase com esse número."
    for path, status in (("/sumiu", "404"), ("/quebrada", "500"), ("/fechada", "403")):
        received, context = trip.refusal(trip.shop.url + path, advice)
        if status not in str(received):
            raise Mistake(
                f"{context}, o site deu {status}, e o código não aparece em {show(received)}.",
                advice,
            )


@on_the_sites("Espera até o prazo, e só até ele")
def _keeps_the_deadline(trip: Trip) -> None:
    """One slow page, under a short deadline and a long one: no fixed timeout suits both."""
    url, page = f"{trip.shop.url}/lenta", "Demorei"
    advice = "Passe `timeout=prazo` no pedido, e não um número fixo."
    catch = f"{advice} O prazo estourado levanta `httpx.TimeoutException`. {_CATCH}"
    # On a busy computer the short delay may be over before a right answer gets to give up.
    for delay in (_SHORT_DELAY, _LONG_DELAY):
        trip.shop.demora = delay
        received, context = trip.refusal(url, catch, seconds=_HASTY)
        if page not in str(received):
            break
    else:
        raise Mistake(f"{context}, sua função esperou a página lenta até o fim.", catch)
    received, context = trip.fetch(url, advice)
    if page not in str(received):
        raise Mistake(
            f"{context}, a página chegaria a tempo, mas sua função desistiu antes do prazo: "
            f"recebi {show(received)}.",
            advice,
        )


@on_the_sites("Explica a conexão caída e a URL malformada")
def _survives(trip: Trip) -> None:
    trip.refusal(f"{trip.shop.url}/queda", f"Uma queda levanta `httpx.HTTPError`. {_CATCH}")
    # The bracket is in the user's name: a client that takes this URL still goes to our site.
    for url in (f"http://[@{trip.shop.endereco}/sumiu", f"{trip.shop.url}/sumiu\n", ""):
        trip.refusal(
            url, f"Uma URL malformada levanta `ValueError` ou `httpx.InvalidURL`. {_CATCH}"
        )


@on_the_sites("Não trava enquanto espera", required=True)
def _overlaps(trip: Trip) -> None:
    import asyncio

    def visit() -> Any:
        return trip.answer(f"{trip.shop.url}/dupla", [trip.shop.endereco], PATIENT)

    async def both() -> list[Any]:
        if not inspect.isawaitable(first := visit()):
            raise Mistake("Sua função não aceita `await`.", "Comece a definição com `async def`.")
        return list(await asyncio.gather(first, visit()))

    if call(both) != ["Chegamos juntos."] * 2:
        raise Mistake(
            "Fiz duas chamadas num `gather`, e elas não chegaram juntas ao site.",
            f"`fetch_url` e `httpx.get` bloqueiam, mesmo dentro de `async def`. {_TO_THREAD}",
        )


_RULES = [
    _cuts,
    _keeps_to_the_list,
    _stays_inside,
    _tells_the_status,
    _keeps_the_deadline,
    _survives,
]
FETCH_CHECKS = [
    _opens("Se `urlsplit(url).netloc` está em `permitidos`, devolva `resposta.text`."),
    *_RULES,
]
TWIN_CHECKS = [_opens(_TO_THREAD), _overlaps, *_RULES]
