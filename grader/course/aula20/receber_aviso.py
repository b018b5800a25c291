import hmac
import json
import threading
from collections.abc import Callable
from typing import Any

from grader.checking import Check, Exercise, Mistake, is_function, show
from grader.course.aula20._database import SYMPTOMS, ScratchDatabase
from grader.course.aula20._refusals import ValueOrRefusal, attempt, is_sync

_SECRET = b"segredo-do-corretor"
_JAR, _BOWL, _UNLISTED = "Moringa d'água", "Gamela", "Pilão"
_WHY_REFUSED = (
    "A assinatura estava certa. Ela é o `.hexdigest()` do HMAC com `sha256`, feito com o `segredo` "
    "e o `corpo` que a função recebe, sem mudar um byte."
)
_ROWS = """
DELETE FROM produtos;
INSERT INTO produtos VALUES ('Moringa d''água', 55, 3), ('Gamela', 71, 0);
INSERT INTO avisos VALUES ('av-antigo');
"""


def _notice(notice_id: str, product: str, amount: int) -> bytes:
    """Spaced as no `json.dumps` would, so that only these very bytes match their signature."""
    fields = {"quantidade": amount, "id": notice_id, "produto": product}
    return json.dumps(fields, ensure_ascii=False, separators=(" ,", ":")).encode() + b"\n"


def _signed(body: bytes, secret: bytes = _SECRET) -> str:
    return hmac.new(secret, body, "sha256").hexdigest()


def _says_new(outcome: ValueOrRefusal) -> tuple[bool, str]:
    return isinstance(outcome.value, dict) and bool(outcome.value.get("novo")), str(outcome)


class _Depot:
    """The answer at its database, and what that should hold by now."""

    def __init__(self, answer: Any) -> None:
        self.answer, self.database = answer, ScratchDatabase(_ROWS)
        self.stock, self.noted = {_JAR: 3, _BOWL: 0}, ["av-antigo"]

    def deliver(self, context: str, body: bytes, signature: str | None = None) -> ValueOrRefusal:
        signature = _signed(body) if signature is None else signature
        return attempt(context, self.answer, self.database.path, _SECRET, body, signature)

    def accepts(self, context: str, notice_id: str, product: str, amount: int) -> None:
        outcome = self.deliver(context, _notice(notice_id, product, amount))
        outcome.expect_value({"novo": True}, context, _WHY_REFUSED)
        self.stock[product] += amount
        self.noted.append(notice_id)
        self.audit(context)

    def ignores(self, context: str, body: bytes) -> None:
        outcome = self.deliver(context, body)
        self.audit(context)
        outcome.expect_value({"novo": False}, context)

    def refuses(self, status: int, context: str, body: bytes, signature: str | None = None) -> None:
        self.deliver(context, body, signature).expect_refusal(status, context)
        self.audit(context)

    def audit(self, context: str) -> None:
        queries = "SELECT nome, estoque FROM produtos", "SELECT coalesce(id, '') FROM avisos"
        products, notices = self.database.read(context, *queries)
        if (stock := dict(products)) != self.stock:
            raise Mistake(
                f"{context}, o estoque devia ficar em {show(self.stock)}, e ficou em {show(stock)}."
            )
        noted = sorted(each for (each,) in notices)
        if noted != sorted(self.noted):
            raise Mistake(
                f"{context}, a tabela `avisos` devia ficar com {show(sorted(self.noted))}, e ficou "
                f"com {show(noted)}."
            )


def _at_the_depot(label: str, passive: bool = False) -> Callable[[Callable[[_Depot], None]], Check]:
    return lambda play: Check(label, lambda answer: play(_Depot(answer)), passive=passive)


@_at_the_depot("Soma e anota um aviso novo")
def _adds(depot: _Depot) -> None:
    depot.accepts(f"Com um aviso novo de 7 unidades de `{_JAR}`", "av-1", _JAR, 7)
    depot.accepts("Com outro aviso, igual ao anterior em tudo menos no `id`", "av-2", _JAR, 7)


@_at_the_depot("Não soma de novo um `id` já anotado")
def _ignores_repeats(depot: _Depot) -> None:
    depot.accepts(f"Com um aviso novo de 5 unidades de `{_BOWL}`", "av-3", _BOWL, 5)
    depot.ignores("Na segunda entrega do mesmo aviso", _notice("av-3", _BOWL, 5))
    depot.ignores("Com um `id` anotado antes de um reinício", _notice("av-antigo", _JAR, 2))
    context = "Com um `id` já anotado, de um produto que saiu do cadastro"
    depot.ignores(context, _notice("av-antigo", _UNLISTED, 2))


@_at_the_depot("Duas entregas juntas somam uma vez")
def _survives_a_race(depot: _Depot) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from grader.course.aula13._race import reads_before_writes

    context, body = "Com duas entregas simultâneas do mesmo aviso", _notice("av-4", _BOWL, 6)
    start = threading.Barrier(2)

    def deliver(_: int) -> ValueOrRefusal:
        start.wait()  # Or the pool could give both to one thread.
        return depot.deliver(context, body)

    with reads_before_writes(), ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(deliver, range(2)))
    depot.stock[_BOWL] += 6
    depot.noted.append("av-4")
    try:
        depot.audit(context)
        for outcome, is_new in zip(sorted(outcomes, key=_says_new), (False, True), strict=True):
            outcome.expect_value({"novo": is_new}, f"{context}, numa delas")
    except Mistake as mistake:  # Two calls ran, so the latest one's line would prove nothing.
        raise Mistake(mistake.seen, evidence=False) from None


@_at_the_depot("Recusa a assinatura que não é a do corpo", passive=True)
def _checks_the_signature(depot: _Depot) -> None:
    body = _notice("av-5", _JAR, 9)
    for context, sent, signature in [
        ("Com a assinatura de outro corpo", body, _signed(_notice("av-5", _JAR, 1))),
        ("Com uma assinatura feita com outro segredo", body, _signed(body, b"outro")),
        ("Com a assinatura vazia", body, ""),
        ("Com a assinatura certa, seguida de `ç`", body, f"{_signed(body)}ç"),
        ("Com uma assinatura errada e um `id` já anotado", _notice("av-antigo", _JAR, 9), "00"),
        ("Com uma assinatura errada e um corpo que nem é JSON", b"\xff oi", "00"),
    ]:
        depot.refuses(401, context, sent, signature)


@_at_the_depot("Deixa para o reenvio o produto sem cadastro")
def _waits_for_the_product(depot: _Depot) -> None:
    depot.refuses(409, "Com um produto sem cadastro", _notice("av-6", _UNLISTED, 4))
    depot.database.run(f"INSERT INTO produtos VALUES ('{_UNLISTED}', 88, 1)")
    depot.stock[_UNLISTED] = 1
    depot.accepts("No reenvio, depois de o produto ser cadastrado", "av-6", _UNLISTED, 4)


EXERCISE = Exercise(
    id="receber_aviso",
    title="Receber um webhook uma vez só",
    starter="""
import hmac
import json
import sqlite3
from contextlib import closing

from fastapi import HTTPException


def receber_aviso(banco, segredo, corpo, assinatura): ...
""",
    checks=[
        is_function("banco", "segredo", "corpo", "assinatura"),
        is_sync,
        _adds,
        _ignores_repeats,
        _survives_a_race,
        _checks_the_signature,
        _waits_for_the_product,
    ],
    symptoms={
        **SYMPTOMS,
        r"comparing strings with non-ASCII": "Com textos, o `compare_digest` só aceita ASCII. Com "
        "bytes, aceita tudo: converta os dois lados com `.encode()`.",
    },
    hints=[
        "São quatro passos, nesta ordem: conferir a assinatura, ler o JSON, anotar o `id` e somar.",
        "Anote com `INSERT OR IGNORE`. Se o `rowcount` der 0, outra entrega chegou primeiro.",
        "O `rowcount` do `UPDATE` diz se o produto existe. Levante o 409 ainda dentro do `with` "
        "da transação, e a anotação é desfeita.",
    ],
    why="Quem decide qual entrega é a primeira é a chave primária, e não um `SELECT` que as duas "
    "poderiam fazer juntas. Anotar e somar estão na mesma transação: não existe aviso anotado sem "
    "soma, nem soma sem anotação.",
)
