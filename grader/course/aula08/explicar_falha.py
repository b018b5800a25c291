import re
from collections.abc import Iterator
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    is_function,
    show,
    wrong_kind,
)


class CartaoRecusado(Exception):
    """A type that no table of the learner's can have foreseen."""


# A word with digits is a secret. They stand at both ends, for answers that keep only a part.
_FAILURES = [
    ("rastrear_entrega", ConnectionError, "sem resposta (senha=jabuti42)"),
    ("emitir_boleto", KeyError, "capivara77"),
    ("buscar_cliente", TimeoutError, "tucano19 não abriu o banco de dados: use arara63"),
    ("somar_notas", ValueError, "tatu58 não é um número"),
    ("cobrar", CartaoRecusado, "cartão de mico31"),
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
        try:  # The middleware calls the handler while the exception is being handled.
            raise error
        except kind:
            with during(context):
                text = call(handler, error, request)
        if not isinstance(text, str):
            raise Mistake(
                f"{context}, esperava um texto e recebi {show(text)}.", wrong_kind(text, "")
            )
        yield name, error, text, f"{context}, você devolve {show(text)}"


def _cites(text: str, words: str) -> bool:
    return words.casefold().replace("_", " ") in text.casefold().replace("_", " ")


def _lacks(seen: str, what: str, text: str) -> Mistake:
    unfilled = re.search(r"\{(tipo|nome|pedido|type\()", text)
    cause = "As chaves saíram como estão escritas: falta o `f` antes das aspas."
    return Mistake(f"{seen}, sem {what}.", cause if unfilled else "")


@criterion("Cita a ferramenta")
def _names_the_tool(handler: Any) -> None:
    for name, _, text, seen in _explanations(handler):
        if not _cites(text, name):
            raise _lacks(seen, "o nome da ferramenta", text)


@criterion("Cita o tipo da exceção")
def _names_the_type(handler: Any) -> None:
    for _, error, text, seen in _explanations(handler):
        if not _cites(text, type(error).__name__):
            raise _lacks(seen, "o tipo da exceção", text)


@criterion("Não vaza a mensagem da exceção", passive=True)
def _keeps_the_secret(handler: Any) -> None:
    for _, error, text, seen in _explanations(handler):
        for secret in re.findall(r"[a-z]+\d+", str(error)):
            if _cites(text, secret):
                raise Mistake(f"{seen}, que vaza `{secret}`, da mensagem da exceção.")


EXERCISE = Exercise(
    id="explicar_falha",
    title="Explicar uma falha sem vazar segredos",
    starter="""
def explicar_falha(erro, pedido):
    tipo = type(erro).__name__
    return ...  # troque os três pontos por uma frase
""",
    checks=[is_function("erro", "pedido"), _names_the_tool, _names_the_type, _keeps_the_secret],
    symptoms={
        r"'ToolCallRequest' object (is not subscriptable|has no attribute)": (
            'O que o modelo pediu fica no dicionário `pedido.tool_call`, e o nome, em `["name"]`.'
        ),
        r"'dict' object has no attribute 'name'": 'Num dicionário, use colchetes: `["name"]`.',
    },
    hints=[
        'O nome da ferramenta está em `pedido.tool_call["name"]`, como em `contar_tudo`.',
        "Monte uma f-string com esse nome e com `{tipo}`. O que vaza a senha é `{erro}`.",
    ],
    why="O nome e o tipo bastam para o modelo dizer o que falhou. A mensagem da exceção foi "
    "escrita para quem programa, e pode trazer senhas, caminhos e dados de outros clientes.",
)
