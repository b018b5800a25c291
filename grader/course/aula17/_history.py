"""Checks of a function that shortens a history, declared with literals alone.

A plot has a word for each message: `s` (system), `h` (human), `a` (a reply), `c` (a request for
tools) or `t` (a result of the request before it). A number after the letter is the text's length,
and two such words that are alike make equal messages.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from grader.checking import Check, Mistake, call, during, kind_of

# The plot, the limit and the positions of the messages that stay.
Cut = tuple[str, int, Sequence[int]]

_ROLES = {"s": "sistema", "h": "cliente", "a": "resposta", "c": "pedido", "t": "resultado"}
_TEXTS = {"s": "Seja breve. ", "h": "sim ", "a": "Certo. ", "c": "Vou ver. ", "t": "ok "}
SYMPTOMS = {
    r"'(Human|System|Tool)Message' object has no attribute 'tool_calls'": (
        'Só as mensagens do tipo `"ai"` têm `tool_calls`.'
    ),
    r"Message' object (is not subscriptable|has no attribute '(role|get)')": (
        "As mensagens são objetos do LangChain: o papel de cada uma fica em `.type`."
    ),
}


def messages_of(plot: str) -> list[Any]:
    from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage

    words = plot.split()
    kinds = [word[0] for word in words]
    messages: list[Any] = []
    for at, word in enumerate(words):
        kind = word[0]
        if size := word[1:]:
            text = (_TEXTS[kind] * int(size))[: int(size)]
        else:
            text = "" if kind == "c" else f"{_TEXTS[kind]}({at})"
        if kind == "t":
            messages.append(ToolMessage(text, tool_call_id=f"call_{at}"))
        elif kind == "c":
            calls = [{"name": "ver", "args": {}, "id": f"call_{n}"} for n in _results(kinds, at)]
            messages.append(AIMessage(text, tool_calls=calls))
        else:
            messages.append({"s": SystemMessage, "h": HumanMessage, "a": AIMessage}[kind](text))
    return messages


def _results(kinds: Sequence[str], request: int) -> Iterator[int]:
    return itertools.takewhile(lambda at: kinds[at] == "t", range(request + 1, len(kinds)))


def _opening(plot: str, limit: int) -> str:
    sized = all(word[1:] for word in plot.split())
    told = ", ".join(
        f"{at} {_ROLES[word[0]]}" + (f" ({word[1:]})" if sized else "")
        for at, word in enumerate(plot.split())
    )
    sizes = " (entre parênteses, os caracteres)" if sized else ""
    return f"Com `limite={limit}` e as mensagens{sizes} `{told}`"


def _positions(received: Sequence[Any], given: list[Any]) -> list[int | None]:
    """A copy of a message stands for the latest of its equals that comes before the next one."""
    places: list[int | None] = []
    for message in reversed(received):
        same = [at for at, each in enumerate(given) if each is message]
        equal = [at for at, each in enumerate(given) if each == message]
        before = [at for at in equal if not places or at < (places[0] or 0)]
        places.insert(0, max(same or before or equal, default=None))
    return places


def _flaw(plot: str, kept: list[int], expected: Sequence[int]) -> str:
    kinds = [word[0] for word in plot.split()]
    if len(set(kept)) < len(kept):
        return "Há mensagem repetida."
    if kept != sorted(kept):
        return "As mensagens saíram da ordem da conversa."
    for request in (at for at, kind in enumerate(kinds) if kind == "c"):
        for result in _results(kinds, request):
            if result in kept and request not in kept:
                return f"O resultado {result} ficou órfão: o pedido dele, o {request}, saiu."
            if request in kept and result not in kept:
                return f"O pedido {request} ficou sem um dos seus resultados, o {result}."
    if kinds[0] == "s" and 0 in expected and 0 not in kept:
        return "O modelo ficaria sem as instruções do sistema."
    question = max(at for at, kind in enumerate(kinds) if kind == "h")
    if question in expected and question not in kept:
        return "O modelo ficaria sem a última fala do cliente, que é a que ele precisa atender."
    return ""


def keeps(label: str, *cuts: Cut) -> Check:
    def run(answer: Any) -> None:
        for plot, limit, expected in cuts:
            given, context = messages_of(plot), _opening(plot, limit)
            with during(context):
                received = call(answer, list(given), limit)
            if not isinstance(received, list | tuple):
                raise Mistake(f"{context}, esperava uma lista e recebi {kind_of(received)}.")
            if list(received) == [given[at] for at in expected]:
                continue
            places = _positions(received, given)
            if None in places:
                stranger = received[places.index(None)]
                raise Mistake(
                    f"{context}, a lista devolvida traz um item que não é nenhuma das mensagens "
                    f"recebidas: {kind_of(stranger)}."
                )
            kept = [at for at in places if at is not None]
            raise Mistake(
                f"{context}, deviam ficar as posições `{list(expected)}`, e ficaram `{kept}`. "
                f"{_flaw(plot, kept, expected)}".strip()
            )

    return Check(label, run)


def spares_the_original(*cases: tuple[str, int]) -> Check:
    def run(answer: Any) -> None:
        for plot, limit in cases:
            given, context = messages_of(plot), _opening(plot, limit)
            with during(context):
                call(answer, given, limit)
            if given != messages_of(plot):
                raise Mistake(
                    f"{context}, a lista que entreguei voltou alterada, com {len(given)} "
                    "mensagens. Ela é o histórico de quem chamou."
                )

    return Check("Não altera a lista recebida", run, passive=True)
