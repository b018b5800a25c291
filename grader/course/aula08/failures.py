"""Checks of a `ToolErrorMiddleware` handler."""

from collections.abc import Iterator
from typing import Any

from grader.checking import Crash, Mistake, call, criterion, show

_FAILURES = [
    ("rastrear_entrega", ConnectionError, "senha=jabuti42"),
    ("emitir_boleto", KeyError, "capivara77"),
    ("buscar_cliente", TimeoutError, "tucano19 não abriu o banco de dados"),
]


def _explanations(handler: Any) -> Iterator[tuple[str, Exception, str, str]]:
    """For each failure: the tool's name, the error, the handler's text, and a message's opening."""
    from langchain.agents.middleware import ToolCallRequest
    from langchain_core.tools import Tool

    outside_a_graph: Any = None
    for name, kind, message in _FAILURES:
        error = kind(message)
        request = ToolCallRequest(
            tool_call={"name": name, "args": {}, "id": "call_1", "type": "tool_call"},
            tool=Tool(name, None, "Uma ferramenta que falha."),
            state={"messages": []},
            runtime=outside_a_graph,
        )
        context = f"Quando `{name}` levanta {show(error)}"
        try:
            try:  # The middleware calls the handler while the exception is being handled.
                raise error
            except kind:
                text = call(handler, error, request)
        except Crash as crash:
            advice = 'Devolva um texto. O nome da ferramenta está em `pedido.tool_call["name"]`.'
            raise Crash(crash.error, context, advice) from None
        if not isinstance(text, str):
            raise Mistake(
                f"{context}, esperava um texto e recebi {show(text)}.",
                "Devolva uma frase só, com `return`. O que sai no `print` não chega ao modelo.",
            )
        yield name, error, text, f"{context}, você devolve {show(text)}"


def _cites(text: str, words: str) -> bool:
    return words.casefold().replace("_", " ") in text.casefold().replace("_", " ")


@criterion("Cita a ferramenta")
def names_the_tool(handler: Any) -> None:
    for name, _, text, seen in _explanations(handler):
        if not _cites(text, name):
            raise Mistake(
                f"{seen}, sem o nome da ferramenta.",
                'Ele está em `pedido.tool_call["name"]`. Use uma f-string.',
            )


@criterion("Cita o tipo da exceção")
def names_the_type(handler: Any) -> None:
    for _, error, text, seen in _explanations(handler):
        if not _cites(text, type(error).__name__):
            raise Mistake(f"{seen}, sem o tipo da exceção.", "Ele é `type(erro).__name__`.")


@criterion("Não vaza a mensagem da exceção")
def keeps_the_secret(handler: Any) -> None:
    for _, error, text, seen in _explanations(handler):
        if _cites(text, error.args[0].split()[0]):
            raise Mistake(
                f"{seen}, que traz a mensagem da exceção.",
                "Ela pode conter senhas: deixe `erro` fora do texto, e use só o tipo.",
            )
