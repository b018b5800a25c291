"""The desk where an answer serves a customer, and what it tells them."""

import tempfile
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.checking import Crash, Mistake, call, show, show_arguments
from grader.course.aula13.shop import create_database

PLACEHOLDERS = "Ponha um `?` no SQL, sem aspas em volta, e passe o valor na lista."
_RETURN_IT = "Uma exceção encerra o agente: devolva o erro com `return`."


class Request(NamedTuple):
    tool: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Told:
    """The text that one request gave. `context` opens the sentence of a mistake about it.

    `caught` is the exception that a middleware turned into this text.
    """

    context: str
    text: str
    caught: BaseException | None = None

    def mentions(self, words: str) -> bool:
        return words.lower() in self.text.lower()

    def mistake(self, expected: str, next_step: str) -> Mistake:
        # An exception raised on purpose is a refusal, and the fault is in what led to it.
        if self.caught and (cause := usual_cause(self.caught)) != _RETURN_IT:
            next_step = str(Crash(self.caught, "Por trás dessa frase", cause))
        return Mistake(
            f"{self.context}, esperava {expected} e recebi {show(self.text)}.", next_step
        )


class Desk(ABC):
    """An answer, a database of its own and a customer who has logged in."""

    def __init__(self, answer: Any, customer: str) -> None:
        self.answer = answer
        self.customer = customer
        # Windows cannot delete a database that the answer has left open.
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.database = create_database(self._folder.name)
        self._earlier_refunds = 0

    def begin(self) -> None:
        """A new scenario starts."""
        self._earlier_refunds += len(self.refunds)

    def close(self) -> None:
        self._folder.cleanup()

    @abstractmethod
    def serve(self, *requests: Request) -> list[Told]: ...

    def query(self, sql: str) -> list[Any]:
        from grader.prontas.loja import executar_sql

        return executar_sql(self.database, sql)

    @property
    def refunds(self) -> list[int]:
        """The orders paid in this scenario."""
        rows = self.query("SELECT pedido FROM reembolsos ORDER BY rowid")
        return [number for (number,) in rows[self._earlier_refunds :]]


class FunctionDesk(Desk):
    """Serves with a plain function of `(banco, termo)` or `(banco, cliente, numero)`."""

    def serve(self, *requests: Request) -> list[Told]:
        return [self._serve(each.arguments) for each in requests]

    def _serve(self, arguments: dict[str, object]) -> Told:
        if "numero" in arguments:
            arguments = {"cliente": self.customer, **arguments}
        context = show_arguments(arguments)
        try:
            value = call(self.answer, self.database, *arguments.values())
        except Crash as crash:
            raise Crash(crash.error, context, usual_cause(crash.error)) from None
        if value is None:
            raise Mistake(
                f"{context}, esperava um texto e recebi `None`.",
                "Falta um `return` nesse caminho. `print` só mostra na tela.",
            )
        return Told(context, str(value))


def usual_cause(error: BaseException) -> str:
    message = str(error)
    if isinstance(error, IndexError):
        return "Quando nada é achado, a lista de linhas vem vazia: confira antes de pegar `[0]`."
    if "bindings" in message or "parameters are of unsupported type" in message:
        return (
            "Cada `?`, sem aspas em volta, recebe um item da lista. Um valor só vai em `[valor]`."
        )
    if "to unpack" in message or "Unknown format code" in message:
        return "Cada linha traz um valor por coluna do `SELECT`: peça as que você usa, na ordem."
    if "no such" in message:
        return (
            "Confira os nomes das tabelas e das colunas. Se isso era um valor, um texto fixo vai "
            "entre apóstrofos, e o que vem de fora, por um `?`."
        )
    if type(error).__module__ == "sqlite3":
        return f"Confira o SQL, e veja se há texto de fora colado nele. {PLACEHOLDERS}"
    if type(error).__name__ in ("ValueError", "ToolException"):
        return _RETURN_IT
    return ""
