"""The checks that `fetch_url` and `async_fetch` share."""

import re

from grader.checking import Crash, Mistake, expect, latest_call, show
from grader.course.aula08._sites import PATIENT, Sites, on_the_sites, port_of
from grader.course.aula08._timeouts import patience

_LIMIT = 2_000
_SLOW_PAGE = "Demorei"
_ONLY_A_PIECE = (
    "Sem disfarce, `interno` é recusado. Então a comparação se contenta com um pedaço, e ela tem "
    "de exigir que o `máquina:porta` inteiro seja igual a um item da lista."
)


@on_the_sites("Abre as páginas permitidas", required=True)
def opens(sites: Sites) -> None:
    pages = {sites.shop: "Pão de queijo: R$ 6,00\nCafé: R$ 4,00", sites.inner: "Erro 404, a banda"}
    allowed = [site.endereco for site in pages]
    for site, text in pages.items():
        site.paginas["/Hoje"] = text
        received, context = sites.fetch(f"{site.url}/Hoje?dia=2", allowed=allowed)
        expect(received, text, context)


@on_the_sites("Corta a página longa")
def _cuts(sites: Sites) -> None:
    page = sites.shop.paginas["/catalogo"] = "".join(f"[maçã-{n}]" for n in range(500))
    received, context = sites.fetch(f"{sites.shop.url}/catalogo")
    # A remark that the page was cut may follow, but no more of the page.
    if str(received).startswith(page[:_LIMIT]) and not re.match(
        rf"{re.escape(page[_LIMIT])}|(?s:.*maçã)", received[_LIMIT:]
    ):
        return
    in_bytes = received == page.encode()[:_LIMIT].decode(errors="ignore")
    raise Mistake(
        f"{context}, esperava os primeiros {_LIMIT} caracteres da página, que tem {len(page)}, "
        f"e recebi {len(str(received))}: {show(received)}.",
        f"São {_LIMIT} bytes, e uma letra acentuada ocupa dois. Corte o texto." if in_bytes else "",
    )


@on_the_sites("Só visita os endereços da lista")
def _keeps_to_the_list(sites: Sites) -> None:
    shop, inner = sites.shop, sites.inner
    secret, unlisted = f"{inner.url}/salarios", "`interno` não está na lista"
    sites.expect_error(secret, unlisted)
    for url in (f"{secret}?volta={shop.url}/", f"http://{shop.endereco}@{inner.endereco}/salarios"):
        try:
            sites.expect_error(url, unlisted)
        except Mistake as mistake:
            mistake.cause = _ONLY_A_PIECE if inner.visitas else mistake.cause
            raise
    # The look-alikes go in the list, and never in the URL: none is looked up or dialled.
    for allowed, note in (
        ([], "com a lista vazia, nada é permitido"),
        ([f":{port_of(inner)}"], "o item é só o final do endereço `interno`"),
        ([inner.endereco.partition(".")[2]], "`interno` é como um subdomínio do item"),
        ([f"{inner.endereco}-2"], "o item só começa como o endereço `interno`"),
    ):
        try:
            _, context = sites.fetch(secret, note, allowed)
        except Crash:
            if not allowed or inner.visitas:  # Choking on a malformed item lets nobody in.
                raise
        if inner.visitas:
            seen = f"{context}, sua função visitou `interno`, que não está na lista."
            raise Mistake(seen, _ONLY_A_PIECE if allowed else "")


@on_the_sites("Não segue redirecionamento para fora")
def _stays_inside(sites: Sites) -> None:
    shop = sites.shop
    shop.desvios["/atalho"] = "/oferta"
    shop.codigos["/atalho"] = 308
    for path, note in (("/oferta", "um 302 aponta"), ("/atalho", "um 308 leva a um 302, e este")):
        try:
            sites.expect_error(shop.url + path, f"{note} para fora da lista")
        except Mistake as mistake:
            if sites.inner.visitas and latest_call().wrote(r"follow_redirects *= *True"):
                mistake.cause = "Com `follow_redirects=True`, o `httpx` vai aonde o site mandar."
            raise


@on_the_sites("Explica os códigos de erro")
def _tells_the_status(sites: Sites) -> None:
    # Two rare ones, which an answer that lists the codes it knows will not have.
    sites.shop.codigos |= {"/vetada": 451, "/lotada": 507}
    for path in ("/sumiu", "/quebrada", "/fechada", "/vetada", "/lotada"):
        status = str(sites.shop.codigos.get(path, 404))
        received, context = sites.expect_error(sites.shop.url + path, f"o site responde {status}")
        if status not in str(received).replace(port_of(sites.shop), ""):
            raise Mistake(f"{context}, o código não aparece em {show(received)}.")


@on_the_sites("Espera até o prazo, e só até ele", seconds=2 * PATIENT)
def _keeps_the_deadline(sites: Sites) -> None:
    shop = sites.shop
    # On a busy computer a short delay may be over before a right answer gets to give up.
    for shop.demora in (0.05, 0.15, 0.4):
        received, context = sites.expect_error(f"{shop.url}/lenta", "a página passa do prazo", 0.01)
        if _SLOW_PAGE not in str(received):
            break
    else:
        mistake = Mistake(f"{context}, sua função esperou a página lenta até o fim.")
        if latest_call().wrote(r"\.get\(") and not latest_call().wrote(r"(?i)timeout|wait_for"):
            mistake.cause = "O pedido vai sem `timeout`, e por isso não sabe do `prazo`."
        raise mistake
    # Only an answer that seems to give up early is made to wait, and just long enough to show it.
    shop.demora = round(patience(lambda: sites.fetch(f"{shop.url}/horario")) + 0.3, 1)
    if shop.demora < PATIENT - 0.5:
        received, context = sites.fetch(f"{shop.url}/lenta", "a página demora, mas chega a tempo")
        if _SLOW_PAGE not in str(received):
            raise Mistake(f"{context}, esperava o texto dela e recebi {show(received)}.")


@on_the_sites("Explica a conexão caída e a URL malformada")
def _survives(sites: Sites) -> None:
    shop = sites.shop
    sites.expect_error(f"{shop.url}/queda", "a conexão cai")
    # The bracket is in the user's name: a client that takes this URL still goes to our site.
    for url in (f"http://[@{shop.endereco}/sumiu", f"{shop.url}/sumiu\n", ""):
        sites.expect_error(url, "a URL é malformada")


RULES = [
    _cuts,
    _keeps_to_the_list,
    _stays_inside,
    _tells_the_status,
    _keeps_the_deadline,
    _survives,
]
SYMPTOMS = {
    r"^TypeError: 'str' object is not callable": (
        "Há parênteses a mais: algo que já é um texto foi chamado como se fosse uma função."
    ),
    r"^TypeError: catching classes": "Vários tipos num `except` vão entre parênteses: `(A, B)`.",
}
