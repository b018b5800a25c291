"""Checks of `atender_pedido`, against functions that note each time they are run."""

import json
from collections.abc import Callable
from typing import Any

from grader.checking import Crash, Mistake, call, criterion, expect, holds_message, show

_BY_NAME = 'Pegue a função em `funcoes` e abra os argumentos com `**pedido["args"]`.'
_CHECK_FIRST = "Antes de executar, veja se o nome está em `funcoes`. Se não, devolva um aviso."


class _Visit:
    """One request, served by the answer. `ran` holds each run's name and arguments."""

    def __init__(self, answer: Any, name: str, next_step: str, **arguments: object) -> None:
        self.ran: list[tuple[str, dict[str, object]]] = []
        self.context = f"Com o pedido {show({'name': name, 'args': arguments})}"
        try:
            self.reply = call(answer, {"name": name, "args": arguments}, self._functions())
        except Crash as crash:
            raise Crash(crash.error, self.context, next_step) from None

    def _functions(self) -> dict[str, Callable[..., object]]:
        def saudar(nome: str) -> str:
            self.ran.append(("saudar", {"nome": nome}))
            return f"Olá, {nome}!"

        def troco(pago: int, preco: int) -> object:
            self.ran.append(("troco", {"pago": pago, "preco": preco}))
            return pago - preco if isinstance(pago, int) else None

        def sabores() -> list[str]:
            self.ran.append(("sabores", {}))
            return ["caju", "umbu"]

        offered: list[Callable[..., object]] = [saudar, troco, sabores]
        for function in offered:
            function.__qualname__ = function.__name__  # The name that a TypeError shows.
        return {function.__name__: function for function in offered}


@criterion("Executa só a função pedida, com os argumentos pelo nome")
def runs_what_was_asked(answer: Any) -> None:
    requests: dict[str, dict[str, object]] = {
        "saudar": {"nome": "Bia"},
        "troco": {"preco": 8, "pago": 50},
        "sabores": {},
    }
    for name, arguments in requests.items():
        visit = _Visit(answer, name, _BY_NAME, **arguments)
        if not visit.ran:
            raise Mistake(
                f"{visit.context}, a função `{name}` está em `funcoes`, mas não foi executada.",
                _BY_NAME,
            )
        if [ran for ran, _ in visit.ran] != [name]:
            raise Mistake(
                f"{visit.context}, rodaram {show([ran for ran, _ in visit.ran])}.",
                "Execute só a função pedida, uma única vez: se ela fizesse um Pix, seriam dois. "
                "Guarde o resultado numa variável.",
            )
        if (received := visit.ran[0][1]) != arguments:
            raise Mistake(f"{visit.context}, a função recebeu {show(received)}.", _BY_NAME)


@criterion("Devolve o resultado como texto")
def returns_text(answer: Any) -> None:
    as_text = "Devolva só o resultado da função, passado por `str`."
    visits: list[tuple[_Visit, object]] = [
        (_Visit(answer, "saudar", _BY_NAME, nome="Davi"), "Olá, Davi!"),
        (_Visit(answer, "troco", _BY_NAME, pago=20, preco=3), 17),
        (_Visit(answer, "troco", _BY_NAME, pago=5, preco=5), 0),
        (_Visit(answer, "sabores", _BY_NAME), ["caju", "umbu"]),
    ]
    for visit, result in visits:
        if visit.reply not in (json.dumps(result), json.dumps(result, ensure_ascii=False)):
            expect(visit.reply, str(result), visit.context, as_text)


@criterion("Avisa quando a ferramenta não existe")
def refuses_unknown_names(answer: Any) -> None:
    # `print` exists in Python, and `saudar_todos` starts like a function that is on offer.
    for name, arguments in (("apagar_tudo", {}), ("print", {}), ("saudar_todos", {"nome": "Bia"})):
        visit = _Visit(answer, name, _CHECK_FIRST, **arguments)
        if visit.ran:
            raise Mistake(f"{visit.context}, você executou `{visit.ran[0][0]}`.", _CHECK_FIRST)
        reply = visit.reply
        if not (
            isinstance(reply, str) and name in reply and holds_message(reply.replace(name, ""))
        ):
            raise Mistake(
                f"{visit.context}, esperava uma frase que citasse `{name}` e recebi {show(reply)}.",
                "Devolva, com `return`, um aviso que diga qual nome não existe.",
            )
