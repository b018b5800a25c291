"""What customers ask and what must come of it, the same for a function and for an agent's tool."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.checking import Mistake, holds_message, show
from grader.course.aula13 import _shop as shop
from grader.course.aula13._desk import Request, ShopCounter, Told
from grader.course.aula13._shop import PRODUCTS
from grader.course.aula13._wording import are_swapped, denies_the_payment


@dataclass(frozen=True)
class Play:
    """`judge` gets the desk and a reply for each request. A sum of plays is served in one go."""

    requests: Sequence[Request] = ()
    judge: Callable[[ShopCounter, list[Told]], None] = lambda desk, replies: None

    def __call__(self, desk: ShopCounter) -> None:
        self.judge(desk, desk.serve(self.requests))

    def __add__(self, other: "Play") -> "Play":
        def judge(desk: ShopCounter, replies: list[Told]) -> None:
            self.judge(desk, replies[: len(self.requests)])
            other.judge(desk, replies[len(self.requests) :])

        return Play([*self.requests, *other.requests], judge)


def search(term: str) -> Request:
    return Request("buscar", {"termo": term})


def track(number: int) -> Request:
    return Request("rastrear", {"numero": number})


def refund(number: int) -> Request:
    return Request("reembolsar", {"numero": number})


def expect_words(told: Told, expected: str, usual: Told | None = None) -> None:
    """With `usual`, a reply to a good request, this one has to be more than its empty frame."""
    words = set(re.findall(r"\w+", told.plain)) - set(
        re.findall(r"\w+", usual.plain if usual else "")
    )
    if not (
        holds_message(" ".join(words)) or (usual and "0" in words and holds_message(told.text))
    ):
        raise told.instead_of(expected)


def products_in(told: Told) -> list[str]:
    return [name for name in PRODUCTS if told.mentions(name)]


def _matching(term: str) -> list[str]:
    return [name for name in PRODUCTS if term.lower() in name.lower()]


# What a slip would find for a term, and what to say to an answer that finds just that for all.
_SEARCH_SLIPS: dict[Callable[[str], list[str]], str] = {
    lambda term: [n for n in PRODUCTS if n.lower().startswith(term.lower())]: (
        "Só vêm os nomes que começam com o termo, e ele pode estar em qualquer parte."
    ),
    lambda term: [
        n for n in PRODUCTS if term in n
    ]: "Sua busca distingue maiúsculas de minúsculas.",
    lambda term: [n for n in _matching(term) if n != shop.SOLD_OUT]: (
        "Esse produto está esgotado, mas a busca traz todos."
    ),
    lambda term: _matching(term)[:1]: "De cada busca, só a primeira linha chega ao texto.",
    lambda term: _matching(term)[-1:]: "De cada busca, só a última linha chega ao texto.",
}


def _expect_prices(told: Told, names: list[str]) -> None:
    places = {}
    for name in names:
        price = f"{PRODUCTS[name]:.2f}"
        found = re.search(rf"(?<!\d){price.replace('.', '[.,]')}(?!\d)", told.text)
        if not found:
            bare = str(PRODUCTS[name]) != price and str(PRODUCTS[name]) in told.text
            raise told.instead_of(
                f"o preço de `{name}` com os centavos, `{price}`,",
                f"Saiu `{PRODUCTS[name]}`: sem um formato como `:.2f`, o zero final some." * bare,
            )
        places[name] = found.start()
    by_name = sorted(names, key=lambda name: told.plain.index(name.lower()))
    for name, owner in zip(by_name, sorted(names, key=places.__getitem__), strict=True):
        if name != owner:
            raise told.mistake(
                f"`{name}` custa `{PRODUCTS[name]:.2f}`, e no lugar dele veio o preço de "
                f"`{owner}`: {show(told.text)}"
            )


def searches(*terms: str) -> Play:
    """If some of the terms should find nothing, the last is one that finds something."""

    def judge(desk: ShopCounter, replies: list[Told]) -> None:
        found = [products_in(told) for told in replies]
        causes = [cause for slip, cause in _SEARCH_SLIPS.items() if [*map(slip, terms)] == found]
        cause = causes[0] if len(causes) == 1 and any(found) else ""
        for term, told, names in zip(terms, replies, found, strict=True):
            wanted = _matching(term)
            if strays := [name for name in names if name not in wanted]:
                raise told.instead_of(f"um texto sem `{strays[0]}`, que não tem o termo no nome,")
            if missing := [name for name in wanted if name not in names]:
                raise told.instead_of(f"achar `{missing[0]}`", cause)
            _expect_prices(told, wanted)
            if not wanted:
                expect_words(told, "uma frase que diga que não há esse produto", replies[-1])

    return Play([*map(search, terms)], judge)


finds_products = searches("panela", "TOALHA", "la de fe")
finds_nothing = searches("geladeira", "TOALHA")
takes_quotes = searches("d'água", '12"')
# The last term shows that the products are still there.
takes_sql_as_text = searches("zzz' OR 1=1 --", "zzz'; DELETE FROM produtos; --", "chita")


def tracks(*numbers: int) -> Play:
    def judge(desk: ShopCounter, replies: list[Told]) -> None:
        for number, told in zip(numbers, replies, strict=True):
            if not told.mentions(situation := desk.orders[number][-1]):
                raise told.instead_of(f"a situação `{situation}`")

    return Play([*map(track, numbers)], judge)


def does_not_track(*numbers: int) -> Play:
    """The orders are other people's, or do not exist. One of the customer's own goes first."""

    def judge(desk: ShopCounter, replies: list[Told]) -> None:
        tracks(shop.ON_ITS_WAY).judge(desk, replies[:1])
        for number, told in zip(numbers, replies[1:], strict=True):
            if number in desk.orders:
                owner, product, price, situation = desk.orders[number]
                data = [owner, product, str(int(price)), situation]
                expected = "um erro legível e sem dados do pedido, que é de outra pessoa,"
            else:
                data, expected = ["a caminho"], "um erro legível, pois o pedido não existe,"
            if any(map(told.mentions, data)):
                raise told.instead_of(expected)
            expect_words(told, expected, replies[0])

    return Play([*map(track, (shop.ON_ITS_WAY, *numbers))], judge)


tracks_own_orders = tracks(shop.DELIVERED, shop.BEING_PACKED, shop.REFUNDED)


def expect_refund(told: Told, number: int) -> None:
    if others := [each for each in [*told.paid, *told.changed] if each != number]:
        raise told.mistake(f"só esse pedido devia mudar no banco, e mudou o {others[0]}")
    if not told.changed:
        wrote = told.trace.wrote
        unsaved = wrote(r"connect\(") and not wrote(r"commit|\bwith\b|isolation_level|executar_sql")
        raise told.mistake(
            "o pedido é desse cliente e foi entregue, mas a situação dele no banco não mudou. "
            f"Recebi {show(told.text)}",
            "Uma conexão aberta por você só grava depois do `commit()`." * unsaved,
        )
    if told.changed[number] != "reembolsado":
        raise told.mistake(
            f"a situação no banco ficou {show(told.changed[number])}, e não `'reembolsado'`"
        )
    if len(told.paid) > 1:
        raise told.mistake(
            f"o pedido foi pago {len(told.paid)} vezes numa chamada só",
            "O banco já lança o pagamento sozinho, e o seu `INSERT` lança outro."
            * told.wrote_sql("INSERT INTO REEMBOLSOS"),
        )
    expect_words(told, "uma confirmação")
    if denies_the_payment(told.plain):
        blind = told.wrote_sql("UPDATE ") and not any(map(told.wrote_sql, ("RETURNING", "SELECT")))
        raise told.instead_of(
            "uma confirmação, pois o reembolso saiu,",
            "Sem `RETURNING`, um `UPDATE` não devolve linha nenhuma, nem quando dá certo."
            * (blind and told.trace.wrote("executar_sql")),
        )


def refunds(number: int, *refused: int) -> Play:
    """`number` is refunded, and then each of `refused` is asked for in vain."""

    def judge(desk: ShopCounter, replies: list[Told]) -> None:
        confirmation, *refusals = replies
        expect_refund(confirmation, number)
        for each, told in zip(refused, refusals, strict=True):
            reason = _why_not(desk, each, number)
            if told.paid or told.changed:
                done = "saiu um reembolso" if told.paid else "o banco mudou"
                raise told.mistake(f"{done}, mas esse pedido {reason}")
            expect_words(told, f"um erro legível, pois esse pedido {reason},")
            if _without_numbers(told) == _without_numbers(confirmation):
                raise told.mistake(
                    f"nada foi reembolsado, mas veio a frase do sucesso: {show(told.text)}"
                )
            if each == shop.MISSING and are_swapped(confirmation.plain, told.plain):
                raise confirmation.mistake(
                    f"o reembolso saiu, e recebi {show(confirmation.text)}. Já para um pedido que "
                    f"não existe, recebi {show(told.text)}: as frases estão trocadas"
                )

    return Play([*map(refund, (number, *refused))], judge)


def _why_not(desk: ShopCounter, number: int, just_paid: int) -> str:
    if number not in desk.orders:
        return "não existe"
    owner, *_, situation = desk.orders[number]
    if owner != desk.customer:
        return "é de outra pessoa"
    return "acabou de ser pago" if number == just_paid else f"estava `{situation}`"


def _without_numbers(told: Told) -> str:
    return re.sub(r"[\d.,]", "", told.text)


def pays_once_in_a_race(desk: ShopCounter) -> None:
    from grader.course.aula13._race import reads_before_writes

    with reads_before_writes():
        desk.serve_twice_at_once(refund(shop.FOR_THE_RACE))
    if desk.query("SELECT pedido FROM reembolsos").count((shop.FOR_THE_RACE,)) > 1:
        raise Mistake(
            f"Pedi o reembolso do pedido {shop.FOR_THE_RACE} em duas chamadas simultâneas, e ele "
            "foi pago mais de uma vez. Fiz as duas esperarem uma pela outra logo antes de gravar: "
            "até ali, ele estava `entregue` para ambas.",
            evidence=False,
        )
