"""Checks of MCP servers and clients, over the SDK's in-memory session."""

import dataclasses
import dis
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from grader.checking import (
    Advice,
    Check,
    Crash,
    Mistake,
    call,
    criterion,
    holds_message,
    is_learners,
    is_tool,
    kind_of,
    listed,
    printed,
    show,
    show_arguments,
)
from grader.errors import ungrouped

Arguments = Mapping[str, object]


async def in_session(server: Any, work: Callable[[Any], Awaitable[Any]]) -> Any:
    from mcp.shared.memory import create_connected_server_and_client_session as connected

    with ungrouped():
        async with connected(server) as session:
            return await work(session)


def _built(builder: Any) -> Any:
    from mcp.server.fastmcp import FastMCP

    try:
        server = call(builder)
    except Crash as crash:
        next_step = (
            "Registre com `@servidor.tool()`, com parênteses, e devolva o servidor sem chamar "
            "`.run()`."
        )
        raise Crash(crash.error, "Ao montar o servidor", next_step) from None
    if not isinstance(server, FastMCP):
        raise Mistake(
            f"Esperava um `FastMCP` e recebi {kind_of(server)}.",
            "Termine a função de fora com `return servidor`.",
        )
    return server


def _results(server: Any, name: str, *inputs: Arguments) -> list[Any]:
    """What a client gets for each input. They share a session, which costs more than a call."""

    async def ask(session: Any) -> list[Any]:
        return [await session.call_tool(name, dict(arguments)) for arguments in inputs]

    return list(call(in_session, server, ask))


def _text(result: Any) -> str:
    return "\n".join(block.text for block in result.content if block.type == "text")


def _exception_behind(server: Any, name: str, arguments: Arguments) -> BaseException | None:
    """A client is told only an exception's text; asking the server directly gives its line."""
    try:
        call(server.call_tool, name, dict(arguments))
    except Crash as crash:
        return crash.error.__cause__ or crash.error
    return None


def _refused_by(error: Any, schema: str) -> bool:
    """FastMCP names a tool's two schemas `<tool>Arguments` and `<tool>Output`."""
    return type(error).__name__ == "ValidationError" and error.title.endswith(schema)


def _raised_on_purpose(error: BaseException) -> bool:
    """By the learner's own `raise`, of whatever class: the server reports them all alike."""
    origin: Any = error.__traceback__
    while origin.tb_next:
        origin = origin.tb_next
    code = origin.tb_frame.f_code
    by_a_raise = dis.opname[code.co_code[origin.tb_lasti]] == "RAISE_VARARGS"
    return is_learners(code) and by_a_raise and "must derive from" not in str(error)


def _value(server: Any, name: str, arguments: Arguments) -> object:
    [result] = _results(server, name, arguments)
    if not result.isError:
        if list(result.structuredContent or ()) == ["result"]:
            return result.structuredContent["result"]
        with suppress(ValueError):
            return json.loads(_text(result))
        return _text(result) or None
    error: Any = _exception_behind(server, name, arguments)
    if error is None or _refused_by(error, "Arguments"):
        return _text(result)
    if not _refused_by(error, "Output"):
        raise Crash(error)
    returned = error.errors()[0]["input"]
    if returned is None or returned is ... or holds_message(returned):
        return returned
    raise Mistake(
        f"{show_arguments(arguments)}, a ferramenta devolveu {show(returned)}, e o servidor "
        "recusou: não é do tipo anotado depois de `->`.",
        "Faça a anotação e o valor devolvido concordarem.",
    )


def _as_tool(builder: Any, name: str) -> Any:
    """The served tool as a LangChain one, so that the checks of any tool apply to it."""
    from langchain_core.tools import StructuredTool

    server = _built(builder)
    tools = {tool.name: tool for tool in call(server.list_tools)}
    if name not in tools:
        raise Mistake(
            f"Pedi o catálogo do servidor e não achei `{name}`. "
            + (f"Ele oferece {listed(tools)}." if tools else "Ele está vazio."),
            f"Escreva `@servidor.tool()` na linha acima de `def {name}`.",
        )
    return StructuredTool(
        name=name,
        description=tools[name].description or "",
        args_schema=tools[name].inputSchema,
        func=lambda **arguments: _value(server, name, arguments),
    )


def served(name: str, check: Check) -> Check:
    """A check of a tool, applied to the tool `name` of the server that the answer builds."""

    def run(builder: Any) -> Advice:
        return check.run(_as_tool(builder, name))

    return dataclasses.replace(check, run=run)


def serves(name: str, /, **parameters: type) -> list[Check]:
    return [served(name, check) for check in is_tool(name, **parameters)]


def flags_error(label: str, name: str, *inputs: Arguments, advice: str) -> Check:
    """Each input comes back with `isError`, and with the learner's words or the schema's."""

    @criterion(label)
    def check(builder: Any) -> None:
        server = _built(builder)
        for arguments, result in zip(inputs, _results(server, name, *inputs), strict=True):
            context = show_arguments(arguments)
            if not result.isError:
                received = show(_text(result))
                raise Mistake(f"{context}, o cliente recebeu {received} sem `isError`.", advice)
            error = _exception_behind(server, name, arguments)
            if _refused_by(error, "Output"):
                raise Mistake(
                    f"{context}, o valor devolvido não é do tipo anotado depois de `->`, e o "
                    "cliente recebeu uma reclamação do Pydantic sobre isso.",
                    'Em vez de `return`, use `raise ValueError("sua frase")`.',
                )
            if _refused_by(error, "Arguments"):
                continue
            if error is not None and not _raised_on_purpose(error):
                raise Crash(error, context, advice)
            if not holds_message(_text(result) if error is None else error):
                raise Mistake(
                    f"{context}, o erro chegou ao cliente sem nenhuma frase sua.",
                    'Diga a causa dentro dos parênteses: `raise ValueError("sua frase")`.',
                )

    return check


def keeps_stdout_clean(name: str, *inputs: Arguments) -> Check:
    @criterion("Não escreve em `stdout`")
    def check(builder: Any) -> None:
        _results(_built(builder), name, *inputs)
        if printed():
            raise Mistake(
                f"O servidor escreveu {show(printed().splitlines()[0])} em `stdout`, por onde o "
                "cliente espera receber só JSON.",
                "Mande o aviso para o outro canal: `print(..., file=sys.stderr)`.",
            )

    return check
