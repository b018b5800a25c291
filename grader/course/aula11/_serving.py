"""Checks of the server that an answer builds, as a client sees it."""

import dataclasses
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from grader.checking import (
    Advice,
    Check,
    Crash,
    Mistake,
    call,
    during,
    holds_message,
    kind_of,
    latest_call,
    listed,
    show,
    show_arguments,
)
from grader.course.aula11._session import in_session

Arguments = Mapping[str, object]

SERVER_SYMPTOMS = {
    r"@tool decorator was used incorrectly": "O decorador leva parênteses: `@servidor.tool()`.",
    r"StringIO' object has no attribute 'buffer'": (
        "Quem inicia o servidor é o cliente: devolva-o sem chamar `.run()`."
    ),
}


class Served(NamedTuple):
    """What the client got and, since it is told only an exception's text, the exception."""

    result: Any
    error: Any

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.result.content if block.type == "text")

    def refused_by(self, schema: str) -> bool:
        """FastMCP names a tool's two schemas `<tool>Arguments` and `<tool>Output`."""
        return type(self.error).__name__ == "ValidationError" and self.error.title.endswith(schema)

    @property
    def refused_value(self) -> object:
        return self.error.errors()[0]["input"]


def built(builder: Any) -> Any:
    from mcp.server.fastmcp import FastMCP

    with during("Ao montar o servidor"):
        server = call(builder)
    if not isinstance(server, FastMCP):
        raise Mistake(f"Esperava que a função devolvesse um `FastMCP` e recebi {kind_of(server)}.")
    return server


def serve(server: Any, name: str, arguments: Arguments) -> Served:
    # The SDK has no public hook between a tool's exception and the text that it becomes.
    manager, error = server._tool_manager, None
    run = manager.call_tool

    async def noting(*args: Any, **kwargs: Any) -> Any:
        nonlocal error
        try:
            return await run(*args, **kwargs)
        except Exception as raised:
            error = raised.__cause__ or raised
            raise

    manager.call_tool = noting
    try:
        result = call(in_session, server, lambda session: session.call_tool(name, dict(arguments)))
    finally:
        del manager.call_tool
    return Served(result, error)


def _value(server: Any, name: str, arguments: Arguments) -> object:
    served = serve(server, name, arguments)
    if served.refused_by("Output"):
        returned = served.refused_value
        if returned is None or returned is ... or holds_message(returned):
            return returned
        raise Mistake(
            f"{show_arguments(arguments)}, a ferramenta devolveu {show(returned)}, e o servidor "
            "recusou: não é do tipo anotado depois de `->`."
        )
    if served.error:
        raise Crash(served.error)
    if served.result.isError:
        return served.text
    if list(served.result.structuredContent or ()) == ["result"]:
        return served.result.structuredContent["result"]
    with suppress(ValueError):
        return json.loads(served.text)
    return served.text or None


def _as_tool(builder: Any, name: str) -> Any:
    """The served tool as a LangChain one, so that the checks of any tool apply to it."""
    from langchain_core.tools import StructuredTool

    server = built(builder)
    tools = {tool.name: tool for tool in call(server.list_tools)}
    if name not in tools:
        code = latest_call()
        unregistered = code.wrote(f"def {name}") and not code.wrote(r"@\w+\.tool\(|add_tool")
        raise Mistake(
            f"Pedi o catálogo do servidor e não achei `{name}`. "
            + (f"Ele oferece {listed(tools)}." if tools else "Ele está vazio."),
            f"Escreva `@servidor.tool()` na linha acima de `def {name}`." if unregistered else "",
        )
    return StructuredTool(
        name=name,
        description=tools[name].description or "",
        args_schema=tools[name].inputSchema,
        func=lambda **arguments: _value(server, name, arguments),
    )


def on_served_tool(name: str, *checks: Check) -> list[Check]:
    """Checks of a tool, applied to the tool `name` of the server that the answer builds."""

    def applied(check: Check) -> Check:
        def run(builder: Any) -> Advice:
            return check.run(_as_tool(builder, name))

        return dataclasses.replace(check, run=run)

    return list(map(applied, checks))
