"""The grader's own shop, which no statement shows, and the desk where a scenario is served."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from grader.checking.calls import Crash, call
from grader.checking.exercise import Check, Mistake, criterion
from grader.checking.values import show, show_arguments

CUSTOMER = "carla"
NAMESAKE = "carla.souza"
QUOTED_CUSTOMER = 'joana d\'arc "jo"'

# A product is recognised by its last word, which is ASCII so that it survives `json.dumps`.
PRODUCTS = {
    "Panela de pedra": 87.35,
    "Panela de ferro": 154.75,
    "Moringa d'água pintada": 63.45,
    "Toalha de chita": 218.65,
}
DELIVERED, ON_ITS_WAY, ALSO_DELIVERED, BEING_PACKED, REFUNDED = range(2041, 2046)
THEIRS_DELIVERED, THEIRS_LOST, OF_QUOTED_CUSTOMER, MISSING = range(2051, 2055)
ORDERS = {
    DELIVERED: (CUSTOMER, "Gamela", 71.25, "entregue"),
    ON_ITS_WAY: (CUSTOMER, "Peneira", 18.55, "a caminho"),
    ALSO_DELIVERED: (CUSTOMER, "Esteira", 96.15, "entregue"),
    BEING_PACKED: (CUSTOMER, "Lamparina", 33.85, "em separação"),
    REFUNDED: (CUSTOMER, "Chaleira", 58.95, "reembolsado"),
    THEIRS_DELIVERED: (NAMESAKE, "Berimbau", 312.85, "entregue"),
    THEIRS_LOST: (NAMESAKE, "Zabumba", 749.15, "extraviado"),
    OF_QUOTED_CUSTOMER: (QUOTED_CUSTOMER, "Pandeiro", 140.45, "entregue"),
}
PLACEHOLDERS = "Ponha um `?` no SQL, sem aspas em volta, e passe o valor na lista."


class Request(NamedTuple):
    tool: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Told:
    """The text that one request gave. `context` opens the sentence of a mistake about it."""

    context: str
    text: str

    def mentions(self, words: str) -> bool:
        return words.lower() in self.text.lower()

    def mistake(self, expected: str, next_step: str) -> Mistake:
        return Mistake(
            f"{self.context}, esperava {expected} e recebi {show(self.text)}.", next_step
        )


class Desk(ABC):
    """An answer, a fresh database and a customer who has logged in."""

    def __init__(self, answer: Any, folder: str, customer: str) -> None:
        from grader.prontas.loja import criar_banco

        self.answer = answer
        self.customer = customer
        products = [(name, price, 3) for name, price in PRODUCTS.items()]
        self.database = criar_banco(folder, products, [(n, *row) for n, row in ORDERS.items()])

    @abstractmethod
    def serve(self, *requests: Request) -> list[Told]: ...

    def query(self, sql: str) -> list[Any]:
        from grader.prontas.loja import executar_sql

        return executar_sql(self.database, sql)

    @property
    def refunds(self) -> list[int]:
        return [number for (number,) in self.query("SELECT pedido FROM reembolsos")]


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
    if "to unpack" in message:
        return "Cada linha traz um valor por coluna do `SELECT`: peça as que você usa, na ordem."
    if "no such" in message:
        return f"Confira os nomes das tabelas e das colunas. Se isso era um valor: {PLACEHOLDERS}"
    if type(error).__module__ == "sqlite3":
        return f"Confira o SQL, e veja se há texto de fora colado nele. {PLACEHOLDERS}"
    if type(error).__name__ in ("ValueError", "ToolException"):
        return "Uma exceção encerra o agente: devolva o erro com `return`."
    return ""


D = TypeVar("D", bound=Desk)
Visit = Callable[[Any], None]


def visit(
    open_desk: Callable[[Any, str, str], D], *plays: Callable[[D], None], customer: str = CUSTOMER
) -> Visit:
    """Runs `plays` on an answer, one after the other, at the same desk."""

    def run(answer: Any) -> None:
        # Windows cannot delete a database that the answer has left open.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            desk = open_desk(answer, folder, customer)
            for play in plays:
                play(desk)

    return run


def scenario(label: str, *visits: Visit) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        for each in visits:
            each(answer)

    return check
