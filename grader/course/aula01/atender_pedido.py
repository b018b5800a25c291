import json
from collections.abc import Callable
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    expect,
    holds_message,
    is_function,
    listed,
    show,
    wrong_kind,
)

_OPEN_THEM = "Dois asteriscos na frente do dicionário passam cada valor pelo nome."


class _Served:
    """One request, served by the answer. `ran` holds each run's name and arguments."""

    def __init__(self, answer: Any, name: str, arguments: dict[str, Any]) -> None:
        self.ran: list[tuple[str, dict[str, object]]] = []
        functions = self._functions()
        self.context = (
            f"Com o pedido {show({'name': name, 'args': arguments})} "
            f"(em `funcoes` há {listed(functions)})"
        )
        with during(self.context):
            self.reply = call(answer, {"name": name, "args": dict(arguments)}, functions)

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


def _how_they_were_passed(received: list[object], arguments: dict[str, Any]) -> str:
    if received == [arguments]:
        return f"Ela recebeu o dicionário inteiro, como um argumento só. {_OPEN_THEM}"
    if received == list(arguments):
        return f"Ela recebeu as chaves do dicionário no lugar dos valores. {_OPEN_THEM}"
    if received == list(arguments.values()):
        return f"Os valores foram pela ordem, e o modelo os manda em qualquer uma. {_OPEN_THEM}"
    return ""


@criterion("Executa só a função pedida, com os argumentos pelo nome")
def _runs_what_was_asked(answer: Any) -> None:
    requests: dict[str, dict[str, object]] = {
        "saudar": {"nome": "Bia"},
        "troco": {"preco": 8, "pago": 50},
        "sabores": {},
    }
    for name, arguments in requests.items():
        served = _Served(answer, name, arguments)
        if not served.ran:
            raise Mistake(
                f"{served.context}, `{name}` não foi executada, e recebi {show(served.reply)}."
            )
        if (names := [ran for ran, _ in served.ran]) != [name]:
            raise Mistake(
                f"{served.context}, só `{name}` deveria rodar, uma única vez, e o que rodou foi "
                f"{listed(names)}."
            )
        if (received := served.ran[0][1]) != arguments:
            pairs = [f"{parameter}={value!r}" for parameter, value in received.items()]
            raise Mistake(
                f"{served.context}, `{name}` rodou com {listed(pairs)}.",
                _how_they_were_passed(list(received.values()), arguments),
            )


@criterion("Devolve o resultado como texto")
def _returns_text(answer: Any) -> None:
    requests: list[tuple[str, dict[str, object], object]] = [
        ("saudar", {"nome": "Davi"}, "Olá, Davi!"),
        ("troco", {"pago": 20, "preco": 3}, 17),
        ("troco", {"pago": 5, "preco": 5}, 0),
        ("sabores", {}, ["caju", "umbu"]),
    ]
    for name, arguments, result in requests:
        served = _Served(answer, name, arguments)
        if served.reply not in (json.dumps(result), json.dumps(result, ensure_ascii=False)):
            expect(served.reply, str(result), served.context)


@criterion("Avisa quando a ferramenta não existe", passive=True)
def _refuses_unknown_names(answer: Any) -> None:
    # `print` exists in Python, and the last three are close to a name that is on offer.
    for name in ("apagar_tudo", "print", "saudar_todos", "saud", "Saudar"):
        served = _Served(answer, name, {"nome": "Bia"} if "aud" in name else {})
        if served.ran:
            raise Mistake(
                f"{served.context}, nada deveria rodar, e você executou `{served.ran[0][0]}`."
            )
        reply = served.reply
        if not (
            isinstance(reply, str) and name in reply and holds_message(reply.replace(name, ""))
        ):
            raise Mistake(
                f"{served.context}, esperava uma frase que citasse `{name}` "
                f"e recebi {show(reply)}.",
                wrong_kind(reply, ""),
            )


EXERCISE = Exercise(
    id="atender_pedido",
    title="Atender o pedido do modelo",
    starter="""
def atender_pedido(pedido, funcoes):
    # Troque os três pontos pelo seu código.
    ...
""",
    checks=[
        is_function("pedido", "funcoes"),
        _runs_what_was_asked,
        _returns_text,
        _refuses_unknown_names,
    ],
    symptoms={
        r"saudar\(\) got an unexpected keyword argument 'name'": (
            'A função recebeu o pedido inteiro. Os argumentos são só o que está em `"args"`.'
        ),
        r"'dict' object has no attribute '(name|args)'": (
            "O pedido é um dicionário: a chave vai entre colchetes, e não depois de um ponto."
        ),
        r"^KeyError: 'apagar_tudo'": (
            "Esse nome não está em `funcoes`. Para ele, o enunciado pede uma frase de aviso."
        ),
    },
    hints=[
        'O nome está em `pedido["name"]`, e a função, em `funcoes[nome]`.',
        'Chame a função com `**pedido["args"]` e passe o resultado por `str`.',
        "Antes de tudo, teste `if nome not in funcoes:` e devolva uma f-string com o nome.",
    ],
    why="O dicionário é o cardápio: o que não está nele não roda, peça o modelo o que pedir. O "
    "aviso volta como texto para que ele possa ler e escolher outra coisa.",
)
