"""Checks of the server that an answer builds, as a client sees it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from grader.checking import (
    Check,
    Crash,
    Mistake,
    call,
    during,
    holds_message,
    kind_of,
    latest_call,
    listed,
    on_one_run,
    show,
    show_arguments,
)
from grader.course.aula11._session import in_session

Arguments = Mapping[str, object]

SERVER_SYMPTOMS = {
    r"@tool decorator was used incorrectly": "O decorador leva parênteses: `@servidor.tool()`.",
    r"@resource decorator was used incorrectly": (
        "O decorador leva o endereço entre parênteses, como no servidor da biblioteca."
    ),
    r"StringIO' object has no attribute 'buffer'": (
        "Quem inicia o servidor é o cliente: devolva-o sem chamar `.run()`."
    ),
    r"mcp\.server\.fastmcp|name 'FastMCP'": (
        "`FastMCP` é o nome do SDK 1. Agora é `from mcp.server import MCPServer`."
    ),
    r"name '(ToolError|Resource(NotFound)?Error)' is not defined": (
        "Essa exceção vem de `mcp.server.mcpserver.exceptions`: importe-a na célula da resposta."
    ),
    r"must derive from BaseException": "`raise` recebe uma exceção, e a frase vai dentro dela.",
}


class Served(NamedTuple):
    """What the client got and the exception behind it, of which it may be told nothing."""

    result: Any
    error: Any

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.result.content if block.type == "text")

    def refused_by(self, schema: str) -> bool:
        """The SDK names a tool's two schemas `<tool>Arguments` and `<tool>Output`."""
        return type(self.error).__name__ == "ValidationError" and self.error.title.endswith(schema)

    @property
    def refused_value(self) -> object:
        return self.error.errors()[0]["input"]


def built(builder: Any, *arguments: object) -> Any:
    from mcp.server import MCPServer

    with during("Ao montar o servidor"):
        server = call(builder, *arguments)
    if not isinstance(server, MCPServer):
        raise Mistake(
            f"Esperava que a função devolvesse um `MCPServer` e recebi {kind_of(server)}."
        )
    return server


def request(server: Any, method: str, *arguments: object) -> Served:
    """A request that has one name in the client and in the server, such as `read_resource`.

    Where the protocol itself carries the refusal, the result is the `MCPError` that was raised.
    """
    from mcp import MCPError

    handle, error = getattr(server, method), None

    async def noting(*args: Any, **kwargs: Any) -> Any:
        nonlocal error
        try:
            return await handle(*args, **kwargs)
        except Exception as raised:
            error = _unwrapped(raised)
            raise

    async def ask(session: Any) -> Any:
        try:
            return await getattr(session, method)(*arguments)
        except MCPError as refusal:
            return refusal

    setattr(server, method, noting)
    try:
        return Served(call(in_session, server, ask), error)
    finally:
        delattr(server, method)


def _unwrapped(error: BaseException) -> BaseException:
    """What the SDK's own exceptions were raised from, up to the first that the answer raised."""
    while error.__cause__ and not Crash(error).deliberate and "mcp." in type(error).__module__:
        error = error.__cause__
    return error


def serve(server: Any, name: str, arguments: Arguments) -> Served:
    served = request(server, "call_tool", name, dict(arguments))
    if isinstance(served.result, Exception):
        raise Crash(served.error or served.result, show_arguments(arguments))
    return served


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
    if served.result.is_error:
        return served.text
    if list(served.result.structured_content or ()) == ["result"]:
        return served.result.structured_content["result"]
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
        args_schema=tools[name].input_schema,
        func=lambda **arguments: _value(server, name, arguments),
    )


def on_served_tool(name: str, *checks: Check) -> list[Check]:
    """Checks of a tool, applied to the tool `name` of the server that the answer builds."""
    return on_one_run(lambda builder: _as_tool(builder, name), *checks)
