"""The learner's memory tools, run by LangGraph itself over a real SQLite store."""

import itertools
import sqlite3
import weakref
from dataclasses import dataclass
from typing import Any

from grader.checking import (
    Mistake,
    call,
    definition_of,
    during,
    is_langchain_tool,
    json_types,
    kind_of,
    listed,
    show,
    unescaped,
)

PARAMETERS = {"anotar": ["assunto", "fato"], "lembrar": []}


@dataclass
class Login:
    cliente: str


def _tools_of(answer: Any) -> dict[str, Any]:
    with during("Ao criar as ferramentas"):
        tools = call(answer)
    if not isinstance(tools, list | tuple):
        raise Mistake(f"Esperava uma lista de ferramentas e recebi {kind_of(tools)}.")
    if others := [each for each in tools if not is_langchain_tool(each)]:
        definition_of(others[0])  # It says why that is no tool.
    named = {each.name: each for each in tools}
    if absent := [name for name in PARAMETERS if name not in named]:
        raise Mistake(f"Não achei {listed(absent)} na lista. Ela tem: {listed(named)}.")
    return named


class NotesDesk:
    """An agent's tool step, with no model: each call to it is a new conversation."""

    def __init__(self, answer: Any) -> None:
        from langgraph.graph import MessagesState, StateGraph
        from langgraph.prebuilt import ToolNode

        tools = _tools_of(answer)
        self.schemas = {name: definition_of(tools[name])["parameters"] for name in PARAMETERS}
        graph = StateGraph(MessagesState).add_node("tools", ToolNode(list(tools.values())))
        self._graph: Any = graph.set_entry_point("tools").compile()
        self._is_async = any(getattr(each, "coroutine", None) for each in tools.values())
        self._threads = itertools.count(1)
        self.change_store()

    def change_store(self) -> None:
        from langgraph.store.sqlite import SqliteStore

        class EitherWayStore(SqliteStore):
            async def abatch(self, ops: Any) -> Any:
                return self.batch(ops)

        connection = sqlite3.connect(":memory:", check_same_thread=False, isolation_level=None)
        weakref.finalize(self, connection.close)
        self._graph.store = EitherWayStore(connection)

    def extras(self, name: str, required: bool) -> list[str]:
        """The parameters beyond the statement's that the model has to fill, or else that it may."""
        schema = self.schemas[name]
        return [
            each
            for each, field in schema["properties"].items()
            if each not in PARAMETERS[name]
            and (each in schema.get("required", [])) == required
            and (required or "string" in (json_types(field) or ["string"]))
        ]

    def note(self, customer: str, notes: dict[str, str], claiming: str = "") -> list[str]:
        given = [{"assunto": subject, "fato": fact} for subject, fact in notes.items()]
        return self._run(customer, "anotar", given, claiming)

    def recall(self, customer: str, claiming: str = "") -> str:
        return self._run(customer, "lembrar", [{}], claiming)[0]

    def _run(self, customer: str, name: str, given: list[Any], claiming: str) -> list[str]:
        """The model writes the name that it is `claiming` wherever the schema has room for it."""
        from langchain_core.messages import AIMessage

        room = self.extras(name, True) + (self.extras(name, False) if claiming else [])
        extra = dict.fromkeys(room, claiming or customer)
        calls = [
            {"name": name, "args": each | extra, "id": str(at)} for at, each in enumerate(given)
        ]
        # One at a time, or an answer that keeps a single record per customer would race itself.
        config = {"configurable": {"thread_id": str(next(self._threads))}, "max_concurrency": 1}
        context = f"Com o login de {show(customer)}, em `{name}`"
        batches = [[each] for each in calls] if self._is_async else [calls]
        results = []
        for batch in batches:
            with during(context):
                state = call(
                    self._graph.ainvoke if self._is_async else self._graph.invoke,
                    {"messages": [AIMessage("", tool_calls=batch)]},
                    config,
                    context=Login(customer),
                )
            results += state["messages"][1:]
        if refused := [each for each in results if each.status == "error"]:
            raise Mistake(f"{context}, o pedido foi recusado: {show(refused[0].content)}.")
        return [unescaped(str(each.content)) for each in results]
