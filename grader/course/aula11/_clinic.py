"""The server that the learner's clients are tried on."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from grader.checking import Call, Mistake, criterion, listed, show
from grader.course.aula11._session import in_session

_DAY = {"dia": {"type": "string"}}
_BOOKING = {**_DAY, "nome": {"type": "string"}, "minutos": {"type": "integer"}}
# Each tool's description and schema.
CATALOG: dict[str, tuple[str | None, dict[str, Any]]] = {
    "ver_agenda": ("Mostra as consultas de um dia.", {"properties": _DAY, "required": ["dia"]}),
    "ver_agenda_antiga": (None, {"properties": _DAY}),
    "marcar": ("Marca uma consulta.", {"properties": _BOOKING, "required": ["dia"]}),
    "apagar_tudo": ("Apaga a agenda.", {"properties": {}}),
}


class Clinic:
    """A server that notes which of its tools ran."""

    def __init__(self) -> None:
        # The low-level server, which leaves the blocks of each reply to us.
        from mcp import types
        from mcp.server import Server

        self.ran: list[Call] = []

        async def catalog(*_: object) -> types.ListToolsResult:
            tools = [
                types.Tool(name=name, description=text, input_schema={"type": "object", **schema})
                for name, (text, schema) in CATALOG.items()
            ]
            return types.ListToolsResult(tools=tools)

        async def run(_: object, request: types.CallToolRequestParams) -> types.CallToolResult:
            self.ran.append(Call(request.name, arguments := request.arguments or {}))
            texts, failed = reply_to(request.name, arguments.get("dia"))
            blocks: list[Any] = [types.TextContent(type="text", text=text) for text in texts]
            return types.CallToolResult(content=blocks, is_error=failed)

        self._server = Server("clinica", on_list_tools=catalog, on_call_tool=run)

    async def attend(self, client: Callable[[Any], Any]) -> Any:
        return await in_session(self._server, client)


def reply_to(name: str, day: str | None) -> tuple[list[str], bool]:
    if name not in CATALOG:
        return ["Unknown tool"], True
    if day == "domingo":
        return ["A clínica não abre no domingo.", "Tente a segunda."], True
    if name == "marcar":
        return [f"Consulta marcada para {day}."], False
    agenda = {
        "segunda": ["9h Ana", "10h Bia", "11h Caio"],
        "quarta": ["Erro médico: palestra"],
        "quinta": [" 8h Rui", "", "14h Lia\n"],
    }
    return agenda.get(day or "", []), False


def about_reply(name: str, day: str) -> str:
    blocks, failed = reply_to(name, day)
    return f"(o servidor responde {'com `is_error` e ' * failed}os blocos {show(blocks)})"


def expect_error(text: str, parts: Iterable[str], context: str) -> None:
    if not text.startswith("Erro:"):
        raise Mistake(f"{context}, esperava `Erro:` no começo e recebi {show(text)}.")
    if missing := [part for part in parts if part not in text]:
        raise Mistake(f"{context}, recebi {show(text)}, sem {listed(missing)}.")


@criterion("É uma função assíncrona", required=True)
def is_async(answer: Any) -> None:
    if not inspect.iscoroutinefunction(inspect.unwrap(answer, stop=inspect.iscoroutinefunction)):
        raise Mistake(
            "Recebi uma função comum, e a sessão só atende com `await`.",
            "Comece a definição com `async def`.",
        )
