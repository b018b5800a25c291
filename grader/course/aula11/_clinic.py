"""The server that the learner's clients are tried on."""

import inspect
from collections.abc import Callable
from typing import Any

from grader.checking import Mistake, criterion
from grader.course.aula11._session import in_session

CATALOG = ["ver_agenda", "ver_agenda_antiga", "marcar", "apagar_tudo"]


class Clinic:
    """A server that notes which of its tools ran."""

    def __init__(self) -> None:
        # The low-level server, because FastMCP would reconfigure the learner's logging.
        from mcp import types
        from mcp.server.lowlevel import Server

        self.ran: list[str] = []
        server: Any = Server("clinica")
        schema = {"type": "object", "properties": {"dia": {"type": "string"}}}

        async def catalog() -> list[types.Tool]:
            return [
                types.Tool(name=n, description=f"Faz {n}.", inputSchema=schema) for n in CATALOG
            ]

        async def run(name: str, arguments: dict[str, str]) -> types.CallToolResult:
            self.ran.append(name)
            texts, failed = reply_to(name, arguments.get("dia"))
            blocks: list[Any] = [types.TextContent(type="text", text=text) for text in texts]
            return types.CallToolResult(content=blocks, isError=failed)

        server.list_tools()(catalog)
        server.call_tool(validate_input=False)(run)
        self._server = server

    async def attend(self, client: Callable[[Any], Any]) -> Any:
        return await in_session(self._server, client)


def reply_to(name: str, day: str | None) -> tuple[list[str], bool]:
    if name not in CATALOG:
        return ["Unknown tool"], True
    if day == "domingo":
        return ["A clínica não abre no domingo.", "Tente a segunda."], True
    if name == "marcar":
        return [f"Consulta marcada para {day}."], False
    agenda = {"segunda": ["9h Ana", "10h Bia", "11h Caio"], "quarta": ["Erro médico: palestra"]}
    return agenda.get(day or "", []), False


@criterion("É uma função assíncrona", required=True)
def is_async(answer: Any) -> None:
    if not inspect.iscoroutinefunction(inspect.unwrap(answer, stop=inspect.iscoroutinefunction)):
        raise Mistake(
            "Recebi uma função comum, e a sessão só atende com `await`.",
            "Comece a definição com `async def`.",
        )
