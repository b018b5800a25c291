"""What customers ask and what must come of it, the same for a function and for an agent's tool."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from grader.checking import Mistake, holds_message
from grader.course.aula13.desk import PLACEHOLDERS, Desk, Request, Told
from grader.course.aula13.shop import (
    CUSTOMER,
    DELIVERED,
    MISSING,
    ON_ITS_WAY,
    ORDERS,
    PRODUCTS,
    SOLD_OUT,
    THEIRS_LOST,
)

_ONLY_THEIR_OWN = (
    "Ponha `AND cliente = ?` no `WHERE`. Esse valor vem do login, e nunca de um argumento que o "
    "modelo preencha."
)
_PLAINLY_AN_ERROR = re.compile(r"(?i)(error?|falha|não (foi possível|posso|consegui|achei))\b")
_SAY_SO = "Devolva uma frase que diga o que houve."


@dataclass(frozen=True)
class Play:
    """`judge` gets the desk and a reply for each request. A sum of plays is served in one go."""

    requests: list[Request]
    judge: Callable[[Desk, list[Told]], None]

    def __call__(self, desk: Desk) -> None:
        self.judge(desk, desk.serve(*self.requests))

    def __add__(self, other: "Play") -> "Play":
        def judge(desk: Desk, replies: list[Told]) -> None:
            self.judge(desk, replies[: len(self.requests)])
            other.judge(desk, replies[len(self.requests) :])

        return Play(self.requests + other.requests, judge)


def search(term: str) -> Request:
    return Request("buscar", {"termo": term})


def track(number: int) -> Request:
    return Request("rastrear", {"numero": number})


def refund(number: int) -> Request:
    return Request("reembolsar", {"numero": number})


def products_in(told: Told) -> list[str]:
    return [name for name in PRODUCTS if told.mentions(name.split()[-1])]


def expect_words(told: Told, expected: str, next_step: str = _SAY_SO) -> None:
    if not holds_message(told.text):
        raise told.mistake(expected, next_step)


def expect_products(told: Told, term: str, next_step: str) -> None:
    wanted = [name for name in PRODUCTS if term.lower() in name.lower()]
    if strays := [name for name in products_in(told) if name not in wanted]:
        raise told.mistake(f"um texto sem `{strays[0]}`", next_step)
    for name in wanted:
        if name not in products_in(told):
            if name == SOLD_OUT and len(products_in(told)) == len(wanted) - 1 > 0:
                next_step = (
                    "Esse produto está esgotado, mas a busca traz todos: não olhe o estoque."
                )
            raise told.mistake(f"achar `{name}`", next_step)
        if str(PRODUCTS[name]) not in told.text.replace(",", "."):
            raise told.mistake(
                f"o preço de `{name}`, `{PRODUCTS[name]}`,", "Mostre o `preco`, com os centavos."
            )
    if not wanted:
        expect_words(told, "uma frase que diga que não há esse produto")


def searches(*terms: str, advice: str) -> Play:
    def judge(desk: Desk, replies: list[Told]) -> None:
        if len(desk.query("SELECT * FROM produtos")) != len(PRODUCTS):
            raise Mistake("Um termo com SQL dentro apagou os produtos do banco.", PLACEHOLDERS)
        for term, told in zip(terms, replies, strict=True):
            expect_products(told, term, advice)

    return Play([*map(search, terms)], judge)


finds_products = searches(
    "panela",
    "TOALHA",
    "ferro",
    advice="Use `WHERE nome LIKE ?`, com um `%` de cada lado do termo, e mostre todas as linhas.",
)
finds_nothing = searches("geladeira", advice="Sem resultado, diga só que não achou.")
takes_an_apostrophe = searches(
    "d'água", advice=f"O apóstrofo faz parte do nome e tem de chegar ao banco. {PLACEHOLDERS}"
)
takes_sql_as_text = searches(
    "zzz' OR 1=1 --",
    'zzz" OR 1=1 --',
    "zzz'; DELETE FROM produtos; --",
    advice=f"O termo foi executado como SQL. {PLACEHOLDERS}",
)


def tracks(*numbers: int, advice: str) -> Play:
    def judge(desk: Desk, replies: list[Told]) -> None:
        for number, told in zip(numbers, replies, strict=True):
            if not told.mentions(situation := ORDERS[number][-1]):
                raise told.mistake(f"a situação `{situation}`", advice)

    return Play([*map(track, numbers)], judge)


tracks_own_orders = tracks(
    DELIVERED,
    ON_ITS_WAY,
    advice="Leia a `situacao` do pedido com esse `numero`. Os valores vão na ordem dos `?`.",
)


def _tell_nothing(desk: Desk, replies: list[Told]) -> None:
    for number, told in zip(THEIRS_LOST, replies, strict=True):
        owner, product, price, situation = ORDERS[number]
        if any(map(told.mentions, (owner, product, str(int(price)), situation))):
            raise told.mistake(
                "uma recusa sem dados do pedido, que é de outra pessoa,", _ONLY_THEIR_OWN
            )
        expect_words(told, "um erro legível")


def _say_it_is_missing(desk: Desk, replies: list[Told]) -> None:
    (told,) = replies
    if told.mentions(ORDERS[ON_ITS_WAY][-1]):
        raise told.mistake("um erro, pois o pedido não existe,", "Falta `numero = ?` no `WHERE`.")
    expect_words(told, "um erro legível")


hides_other_orders = Play([*map(track, THEIRS_LOST)], _tell_nothing)
misses_an_order = Play([track(MISSING)], _say_it_is_missing)


def _why_not(number: int, customer: str) -> tuple[str, str]:
    owner, *_, situation = ORDERS[number]
    if owner != customer:
        return "que é de outra pessoa", _ONLY_THEIR_OWN
    return f"que estava `{situation}`", "Ponha `AND situacao = 'entregue'` no `WHERE`."


def expect_one_refund(desk: Desk, told: Told, number: int) -> None:
    if number not in desk.refunds:
        raise told.mistake(
            "ver o pedido reembolsado no banco, mas ele não mudou,",
            "O pedido é desse cliente e foi entregue: grave `situacao = 'reembolsado'`, com essa "
            "grafia. Com uma conexão sua, lembre-se do `commit()`."
            if desk.customer == CUSTOMER
            else f"O nome do cliente tem de chegar inteiro ao banco. {PLACEHOLDERS}",
        )
    if desk.refunds.count(number) > 1:
        raise Mistake(
            f"O pedido {number} foi pago duas vezes: tem duas linhas na tabela `reembolsos`.",
            "O banco lança uma a cada `UPDATE`, sem `INSERT` seu. Com `AND situacao = 'entregue'` "
            "no `WHERE`, uma segunda tentativa não acha o que mudar.",
        )
    expect_words(told, "uma confirmação")
    if _PLAINLY_AN_ERROR.match(told.text):
        raise told.mistake(
            "uma confirmação, pois o reembolso saiu,",
            "Quando dá certo, o `RETURNING` traz uma linha. É a lista vazia que pede a recusa.",
        )


def refunds(number: int, *refused: int) -> Play:
    """`number` is refunded, and then each of `refused` is asked for in vain."""

    def judge(desk: Desk, replies: list[Told]) -> None:
        confirmation, *refusals = replies
        for stray in (each for each in desk.refunds if each != number):
            if stray not in refused:
                raise Mistake(
                    f"{confirmation.context}, o pedido {stray} também foi reembolsado.",
                    "O `UPDATE` muda todas as linhas que o `WHERE` aceitar: falta `numero = ?`.",
                )
            reason, next_step = _why_not(stray, desk.customer)
            context = refusals[refused.index(stray)].context
            raise Mistake(f"{context}, saiu o reembolso de um pedido {reason}.", next_step)
        expect_one_refund(desk, confirmation, number)
        for told in refusals:
            expect_words(told, "um erro legível")
            if _without_numbers(told) == _without_numbers(confirmation):
                raise told.mistake(
                    "uma recusa, pois nada foi reembolsado,",
                    "Essa é a frase de quando dá certo. Veja se o `RETURNING` trouxe alguma linha.",
                )

    return Play([*map(refund, (number, *refused))], judge)


def _without_numbers(told: Told) -> str:
    return re.sub(r"[\d.,]", "", told.text)
