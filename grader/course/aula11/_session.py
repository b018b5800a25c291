"""The SDK's in-memory client, through which servers and clients are checked."""

from collections.abc import Awaitable, Callable
from typing import Any

from grader.errors import ungrouped

_SNAKE_CASE = "No SDK 2, os campos têm nomes de Python: `.is_error` e `.input_schema`."
# For the exercises whose answer reads a catalog or a result.
CLIENT_SYMPTOMS = {
    r"method'? (object )?can't be (used in 'await'|awaited)": (
        "O método não chegou a ser chamado: faltam os parênteses depois do nome."
    ),
    r"no attribute '(isError|inputSchema)'": _SNAKE_CASE,
    r"'Client' object has no attribute 'initialize'": (
        "A sessão já chega aberta, e o `Client` do SDK 2 não tem `initialize`."
    ),
    r"call_tool\(\) got an unexpected keyword argument": (
        "`call_tool` recebe o nome e, depois, o dicionário de argumentos inteiro, sem `**`."
    ),
    r"'ListToolsResult'|'tuple' object has no attribute '(name|description)'": (
        "O catálogo não é uma lista: as ferramentas estão no campo `.tools` dele."
    ),
    r"'Tool' object|, Tool found": (
        "Cada item do catálogo tem `.name`, `.description` e `.input_schema`."
    ),
    r"'CallToolResult'|'tuple' object has no attribute 'text'": (
        "O resultado tem `.is_error` e, em `.content`, a lista de blocos."
    ),
    r"'TextContent'|, TextContent found": "O texto de cada bloco está em `.text`.",
}


async def in_session(server: Any, work: Callable[[Any], Awaitable[Any]]) -> Any:
    import asyncio
    from unittest.mock import patch

    from mcp import Client

    async def on_a_new_thread(function: Callable[..., Any], *args: object, **_: object) -> Any:
        return await asyncio.to_thread(function, *args)

    # The SDK runs plain functions on anyio's threads, which outlive a check. Only in a thread that
    # the check itself started can a loop be stopped, or the answer be traced.
    with patch("anyio.to_thread.run_sync", on_a_new_thread), ungrouped():
        async with Client(server) as session:
            return await work(session)
