"""The desk where an answer serves a customer: what it tells them, and what it does to the shop."""

import re
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.checking import (
    Check,
    Crash,
    Mistake,
    alias,
    call,
    latest_call,
    show,
    show_arguments,
    wrong_kind,
)
from grader.course.aula13 import _shop as shop

SYMPTOMS = {
    # These words exist only in the grader's values, just after a quotation mark.
    r'near "(água|arc|jo|redonda)\b': "Um pedaço do valor foi lido como SQL: ele está colado no "
    "comando, em vez de ir à parte, por um `?`.",
    r"bindings supplied.* uses 0,": "O banco não viu nenhum `?`. Entre apóstrofos, ele não conta.",
    r"parameters are of unsupported type": "Os valores vão numa lista, mesmo que seja um só.",
    r"no such column: (preço|situação|número)": "Os nomes das colunas não levam acento.",
    r"no such column: (entregue|reembolsado)\b": "Em SQL, um texto fixo vai entre apóstrofos.",
}


class Request(NamedTuple):
    tool: str
    arguments: dict[str, Any]
    # These two are for an agent: the person says no; the database breaks just before.
    rejected: bool = False
    ruined: bool = False


@dataclass
class Told:
    """What came of one request. `context` opens the sentence of a mistake about it."""

    context: str
    text: str = ""
    # How the learner's code left this request: the latest call is by now another's.
    trace: Any = field(default_factory=latest_call)
    paid: list[int] = field(default_factory=list)
    # The orders whose situation it changed, with the new one.
    changed: dict[int, str | None] = field(default_factory=dict)
    paused: bool = False
    # The exception that a middleware turned into the text.
    caught: BaseException | None = None

    @property
    def plain(self) -> str:
        """The text in lower case, and without the escapes of JSON and of `repr`."""
        text = re.sub(r"\\+u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), self.text)
        return text.replace("\\", "").lower()

    def mentions(self, words: str) -> bool:
        return words.lower() in self.plain

    def wrote_sql(self, words: str) -> bool:
        """`trace.wrote` would take SQL between triple quotes for a docstring."""
        texts = [each for code in self.trace.codes for each in code.co_consts]
        return any(words in each.upper() for each in texts if isinstance(each, str))

    def mistake(self, seen: str, cause: str = "") -> Mistake:
        seen = f"{self.context}, {seen}."
        if self.caught:
            return Crash(self.caught, f"{seen} Por trás disso")
        mistake = Mistake(seen, cause)
        mistake.trace = self.trace
        return mistake

    def instead_of(self, expected: str, cause: str = "") -> Mistake:
        return self.mistake(f"esperava {expected} e recebi {show(self.text)}", cause)


class ShopCounter(ABC):
    """An answer, a database of its own and a customer who has logged in."""

    def __init__(self, answer: Any, customer: str) -> None:
        self.answer, self.customer = answer, customer
        self.orders = shop.orders(customer)
        # Windows cannot delete a database that the answer has left open.
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.database = shop.create_database(self._folder.name, customer)
        alias(self.database, "loja.db")
        self._payments: dict[int, int] = {}
        self._situations = {number: order[-1] for number, order in self.orders.items()}

    def close(self) -> None:
        self._folder.cleanup()

    @abstractmethod
    def serve(self, requests: Sequence[Request]) -> list[Told]:
        """One after the other."""

    @abstractmethod
    def serve_twice_at_once(self, request: Request) -> None: ...

    def query(self, sql: str) -> list[Any]:
        from grader.prontas.loja import executar_sql

        return executar_sql(self.database, sql)

    def note_effects(self, told: Told) -> Told:
        """Put down to `told` what has happened to the shop since the last look."""
        payments = dict(self.query("SELECT rowid, pedido FROM reembolsos"))
        situations = dict(self.query("SELECT numero, situacao FROM pedidos"))
        told.paid += [order for row, order in payments.items() if row not in self._payments]
        told.changed |= {
            n: situations.get(n) for n, old in self._situations.items() if situations.get(n) != old
        }
        self._payments, self._situations = payments, situations
        return told


class FunctionDesk(ShopCounter):
    """Serves with a plain function of `(banco, termo)` or `(banco, cliente, numero)`."""

    def serve(self, requests: Sequence[Request]) -> list[Told]:
        return [self._serve(each) for each in requests]

    def serve_twice_at_once(self, request: Request) -> None:
        with ThreadPoolExecutor(2) as threads:
            for _ in range(2):
                threads.submit(call, self.answer, self.database, *self._arguments(request).values())

    def _arguments(self, request: Request) -> dict[str, Any]:
        login = {"cliente": self.customer} if "numero" in request.arguments else {}
        return login | request.arguments

    def _serve(self, request: Request) -> Told:
        arguments = self._arguments(request)
        context = show_arguments(arguments)
        try:
            value = call(self.answer, self.database, *arguments.values())
        except Crash as crash:
            cause = "Esse `raise` encerraria o agente. Aqui até um erro sai por `return`."
            raise Crash(crash.error, context, cause * crash.deliberate) from None
        if value is None or value is ...:
            raise Mistake(
                f"{context}, esperava um texto e recebi {show(value)}.", wrong_kind(value, "")
            )
        told = Told(context, str(value))
        return self.note_effects(told) if request.tool == "reembolsar" else told


def at_the_desk(
    label: str,
    play: Callable[[ShopCounter], None],
    customer: str = shop.CUSTOMER,
    passive: bool = False,
) -> Check:
    def run(answer: Any) -> None:
        with closing(FunctionDesk(answer, customer)) as desk:
            play(desk)

    return Check(label, run, passive=passive)
