"""Test cases with a model's reply, which the learner's two evaluators are given to judge."""

from dataclasses import dataclass
from types import FunctionType
from typing import Any

from grader.checking import Call, Mistake, criterion, reachable, unshared

PRICE = Call("ver_preco", {"sabor": "frango", "tamanho": "media"})
ORDER = Call("pedir_pizza", {"sabor": "frango", "tamanho": "media", "quantidade": 2})
HOURS = Call("ver_horario", {})


def changed(original: Call, **changes: object) -> Call:
    arguments = {**_arguments(original), **changes}
    return Call(original.name, {name: v for name, v in arguments.items() if v is not None})


def _arguments(made: Call) -> dict[str, Any]:
    assert isinstance(made.arguments, dict)
    return dict(made.arguments)


def _written(made: Call) -> str:
    arguments = ", ".join(f"{name}={value!r}" for name, value in _arguments(made).items())
    return f"`{made.name}({arguments})`"


@dataclass(frozen=True)
class AnsweredCase:
    """What a case expects, and what the model asked for."""

    expected: Call | None
    made: list[Call]

    @property
    def case(self) -> dict[str, object]:
        name, arguments = None, {}
        if self.expected:
            name, arguments = unshared((self.expected.name, self.expected.arguments))
        return {"pergunta": "Uma pergunta.", "ferramenta": name, "argumentos": arguments}

    @property
    def calls(self) -> list[dict[str, object]]:
        return [
            {"name": made.name, "args": _arguments(made), "id": f"call_{n}", "type": "tool_call"}
            for n, made in enumerate(self.made, 1)
        ]

    def __str__(self) -> str:
        wanted = _written(self.expected) if self.expected else "nenhuma chamada"
        made = " e ".join(map(_written, self.made))
        return f"o certo era {wanted} e o modelo " + (f"pediu {made}" if made else "não pediu nada")


SYMPTOMS = {
    r"list indices must be integers or slices, not str": (
        "Uma lista está sendo lida como dicionário. Pegue um item dela antes de ler a chave."
    ),
    r"(^KeyError:|'dict' object has no attribute) '(name|nome|ferramenta|args|argument[os]+)'": (
        'Casos e chamadas são dicionários, cada um com as suas chaves: `caso["ferramenta"]` e '
        '`caso["argumentos"]`; `chamada["name"]` e `chamada["args"]`.'
    ),
}


@criterion("Não usa `julgar`", required=True)
def judges_by_itself(answer: Any) -> None:
    functions = [value for value in reachable(answer) if isinstance(value, FunctionType)]
    if any((f.__module__, f.__name__) == ("grader.prontas.pizzaria", "julgar") for f in functions):
        raise Mistake(
            "Sua função usa `julgar`, o avaliador pronto. Aqui o avaliador é o seu.", evidence=False
        )
