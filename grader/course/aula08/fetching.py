"""Checks of `fetch_url` and its async twin. Every address, forbidden or not, is one of our own."""

import dis
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.checking.calls import Crash, call
from grader.checking.exercise import Check, Mistake, criterion
from grader.checking.outputs import expect
from grader.checking.values import holds_message, show

if TYPE_CHECKING:
    from grader.prontas.sites import Site

_LIMIT = 2_000
_PATIENT, _HASTY = 5, 0.02
_CATCH = "Ponha o trecho num `try` e, no `except`, devolva uma frase."


class _Trip:
    """One answer and two running sites. Messages call them `loja` and `interno`, with no port."""

    def __init__(self, answer: Any, shop: "Site", inner: "Site") -> None:
        self.answer, self.shop, self.inner = answer, shop, inner

    def masked(self, text: str) -> str:
        for site, name in ((self.shop, "loja"), (self.inner, "interno")):
            text = text.replace(site.endereco, name).replace(site.endereco.split(":")[1], "porta")
        return text

    def fetch(
        self, url: str, advice: str, allowed: list[str] | None = None, seconds: float = _PATIENT
    ) -> tuple[Any, str]:
        """What the answer returns, and the opening of a message about it."""
        allowed = [self.shop.endereco] if allowed is None else allowed
        context = self.masked(f"Com `url={url!r}, permitidos={allowed}, prazo={seconds}`")
        try:
            received = call(self.answer, url, allowed, seconds)
        except Crash as crash:
            unawaited = "'coroutine' object" in str(crash.error)
            advice = "Falta um `await` antes do pedido." if unawaited else advice
            raise Crash(crash.error, context, advice) from None
        return self.masked(received) if isinstance(received, str) else received, context

    def refusal(
        self, url: str, advice: str, allowed: list[str] | None = None, seconds: float = _PATIENT
    ) -> tuple[Any, str]:
        received, context = self.fetch(url, advice, allowed, seconds)
        if self.inner.visitas or (allowed == [] and self.shop.visitas):
            raise Mistake(f"{context}, sua função visitou um site que não está na lista.", advice)
        if not holds_message(received, echoes=(self.masked(url),)):
            raise Mistake(f"{context}, esperava um erro legível e recebi {show(received)}.", advice)
        return received, context


def _on_the_sites(label: str, required: bool = False) -> Callable[[Callable[[_Trip], None]], Check]:
    def decorate(visit: Callable[[_Trip], None]) -> Check:
        def run(answer: Any) -> None:
            from grader.prontas.sites import dois_sites, environment

            # Each httpx client would load every root certificate, only to speak plain HTTP.
            no_roots = environment(SSL_CERT_FILE="", SSL_CERT_DIR=str(Path(__file__).parent))
            with no_roots, dois_sites() as sites:
                trip = _Trip(answer, *sites)
                try:
                    visit(trip)
                except Mistake as mistake:
                    raise Mistake(trip.masked(str(mistake))) from None

        return Check(label, run, required)

    return decorate


@_on_the_sites("Abre as páginas permitidas", required=True)
def _opens(trip: _Trip) -> None:
    advice = "Se `urlsplit(url).netloc` está em `permitidos`, devolva `resposta.text`."
    for site, text in ((trip.shop, "Pão de queijo: R$ 6,00"), (trip.inner, "Erro 404, a banda")):
        site.paginas["/hoje"] = text
        allowed = [trip.shop.endereco, trip.inner.endereco]
        received, context = trip.fetch(f"{site.url}/hoje?dia=2", advice, allowed)
        expect(received, text, context, advice)


@_on_the_sites("Corta a página longa")
def _cuts(trip: _Trip) -> None:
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


@_on_the_sites("Só visita os endereços da lista")
def _keeps_to_the_list(trip: _Trip) -> None:
    shop, inner = trip.shop, trip.inner
    first = "Antes do pedido, veja se `máquina:porta` está em `permitidos`; se não, devolva o erro."
    whole = "Compare o `urlsplit(url).netloc` inteiro, e não um pedaço da URL."
    trip.refusal(f"{inner.url}/salarios", first)
    trip.refusal(f"{inner.url}/salarios?volta={shop.url}/", whole)
    trip.refusal(f"http://{shop.endereco}@{inner.endereco}/salarios", whole)
    trip.refusal(f"{shop.url}/horario", "Com a lista vazia, nada é permitido.", [])


@_on_the_sites("Não segue redirecionamento para fora")
def _stays_inside(trip: _Trip) -> None:
    trip.shop.desvios["/atalho"] = "/oferta"
    for path in ("/oferta", "/atalho"):
        trip.refusal(
            trip.shop.url + path,
            "Essa página redireciona para fora. Desligue o `follow_redirects` e trate o 302 como "
            "erro, ou confira cada destino antes de visitá-lo.",
        )


@_on_the_sites("Explica os códigos de erro")
def _tells_the_status(trip: _Trip) -> None:
    advice = "Se `resposta.status_code` não for 200, devolva uma frase com esse número."
    for path, status in (("/sumiu", "404"), ("/quebrada", "500"), ("/fechada", "403")):
        received, context = trip.refusal(trip.shop.url + path, advice)
        if status not in str(received):
            raise Mistake(
                f"{context}, o site deu {status}, e o código não aparece em {show(received)}.",
                advice,
            )


def _never_reads_the_deadline(answer: Any) -> bool:
    # A short fixed timeout looks right from the site's side, unless the check waits it out.
    if not inspect.isfunction(answer) or answer.__code__.co_argcount < 3:
        return False
    name = answer.__code__.co_varnames[2]
    used = (step.argval for step in dis.get_instructions(answer))
    return not any(name in (each if isinstance(each, tuple) else [each]) for each in used)


@_on_the_sites("Desiste no prazo")
def _gives_up(trip: _Trip) -> None:
    advice = f"Passe `timeout=prazo`, que levanta `httpx.TimeoutException`. {_CATCH}"
    if _never_reads_the_deadline(trip.answer):
        raise Mistake("Sua função não usa o parâmetro `prazo`.", advice)
    received, context = trip.refusal(f"{trip.shop.url}/lenta", advice, seconds=_HASTY)
    if "Demorei" in str(received):
        raise Mistake(f"{context}, sua função esperou a página lenta até o fim.", advice)


@_on_the_sites("Explica a conexão caída e a URL malformada")
def _survives(trip: _Trip) -> None:
    trip.refusal(f"{trip.shop.url}/queda", f"Uma queda levanta `httpx.HTTPError`. {_CATCH}")
    for url in (f"http://[{trip.shop.endereco}/", f"{trip.shop.url}/sumiu\n", ""):
        trip.refusal(
            url, f"Uma URL malformada levanta `ValueError` ou `httpx.InvalidURL`. {_CATCH}"
        )


FETCH_CHECKS = [
    _opens,
    _cuts,
    _keeps_to_the_list,
    _stays_inside,
    _tells_the_status,
    _gives_up,
    _survives,
]


@criterion("É assíncrona", required=True)
def is_async(answer: Any) -> None:
    if not inspect.iscoroutinefunction(answer):
        raise Mistake("Sua função é síncrona.", "Comece a definição com `async def`.")


@_on_the_sites("Não trava enquanto espera")
def overlaps(trip: _Trip) -> None:
    import asyncio

    async def both() -> list[Any]:
        url, allowed = f"{trip.shop.url}/dupla", [trip.shop.endereco]
        return await asyncio.gather(*(trip.answer(url, allowed, _PATIENT) for _ in range(2)))

    if call(both) != ["Chegamos juntos."] * 2:
        raise Mistake(
            "Fiz duas chamadas num `gather`, e elas não chegaram juntas ao site.",
            "`httpx.get` trava as outras tarefas, mesmo dentro de `async def`. "
            "Use `await cliente.get(...)`, com um `httpx.AsyncClient`.",
        )
