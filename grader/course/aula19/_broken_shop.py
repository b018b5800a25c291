"""The `banco` and `atender` fixtures, over the lesson's own assistant with one fault switched on.

Every test gets the same `atender` and an equal database, so only behaviour tells the agents apart.
"""

import functools
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Fault:
    # It follows "Pega o assistente que".
    does: str
    # What has to happen for it to show. It follows "O defeito só aparece quando".
    needs: str
    tool: str
    # Run after the tool, with `:numero`, `:cliente` and `:pagou`. Rows join the tool's result.
    sql: str


@dataclass
class Shop:
    database: sqlite3.Connection
    fault: Fault | None
    conversations: int = 0
    fault_showed: bool = False
    # For the card of a test that fails on the sound assistant.
    last_result: str | None = None
    payments: list[tuple[int, float]] = field(default_factory=list)


# Not a context variable, which a test's own threads would not inherit.
_open: list[Shop] = []
_model: ContextVar[Any] = ContextVar("model")


@contextmanager
def opened(fault: Fault | None) -> Iterator[Shop]:
    from grader.prontas.loja_testada import criar_banco

    with closing(criar_banco()) as database:
        _open.append(Shop(database, fault))
        try:
            yield _open[-1]
        finally:
            _open.pop()


def atender(llm: Any, cliente: str, pergunta: Any) -> Any:
    from grader.prontas.loja_testada import reembolsos

    shop = _open[-1]
    shop.conversations += 1
    _model.set(llm)
    messages = _assistant(cliente).invoke({"messages": pergunta})["messages"]
    shop.payments = reembolsos(shop.database)
    shop.last_result = next((m.content for m in reversed(messages) if m.type == "tool"), None)
    return messages


class _OpenDatabase:
    def execute(self, *arguments: Any) -> sqlite3.Cursor:
        return _open[-1].database.execute(*arguments)


@functools.lru_cache(maxsize=8)
def _assistant(customer: str) -> Any:
    """Built once for all the runs: that costs more than a conversation."""
    from langchain.agents.middleware import AgentMiddleware

    from grader.prontas.loja_testada import criar_assistente
    from grader.prontas.modelo_de_teste import modelo_falso

    class Switch(AgentMiddleware):
        def wrap_model_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
            return handler(request.override(model=_model.get()))

        def wrap_tool_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
            return _spoiled(handler(request), request.tool_call, customer)

    database: Any = _OpenDatabase()
    return criar_assistente(modelo_falso(), database, customer, [Switch()])


def _spoiled(result: Any, asked: dict[str, Any], customer: str) -> Any:
    shop = _open[-1]
    if not shop.fault or shop.fault.tool != asked["name"] or result.status == "error":
        return result
    paid = not result.content.startswith("Erro")
    values = {"numero": asked["args"].get("numero"), "cliente": customer, "pagou": paid}
    changes = shop.database.total_changes
    rows = [text for (text,) in shop.database.execute(shop.fault.sql, values)]
    shop.fault_showed |= bool(rows) or shop.database.total_changes != changes
    result.content = "\n".join([result.content, *rows])
    return result
