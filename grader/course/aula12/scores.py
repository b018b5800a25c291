"""The exercises that turn replies into numbers."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.checking import (
    Call,
    Check,
    Crash,
    Exercise,
    call,
    criterion,
    expect,
    is_function,
    matches,
)
from grader.checking.symptoms import explained

_PRICE = Call("ver_preco", {"sabor": "frango", "tamanho": "media"})
_ORDER = Call("pedir_pizza", {"sabor": "frango", "tamanho": "media", "quantidade": 2})
_HOURS = Call("ver_horario", {})


def _changed(original: Call, **changes: object) -> Call:
    arguments = {**_arguments(original), **changes}
    return Call(original.name, {name: v for name, v in arguments.items() if v is not None})


def _arguments(made: Call) -> dict[str, Any]:
    assert isinstance(made.arguments, dict)
    return dict(made.arguments)


def _written(made: Call) -> str:
    arguments = ", ".join(f"{name}={value!r}" for name, value in _arguments(made).items())
    return f"`{made.name}({arguments})`"


@dataclass(frozen=True)
class _Trial:
    """What a case expects, and what the model asked for."""

    expected: Call | None
    made: list[Call]

    @property
    def case(self) -> dict[str, object]:
        name, arguments = None, {}
        if self.expected:
            # A fresh string, as one read from a reply is: `is` must not pass for `==`.
            name, arguments = self.expected.name.encode().decode(), _arguments(self.expected)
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


_KEYS = (
    'Casos e chamadas são dicionários: `caso["ferramenta"]`, `caso["argumentos"]`, '
    '`chamada["name"]` e `chamada["args"]`.'
)
_SYMPTOMS = {
    "IndexError": "A lista de chamadas pode estar vazia: veja o tamanho antes de usar `[0]`.",
    "list indices must be": "`chamadas` é uma lista: pegue uma chamada antes de ler as chaves.",
    "AttributeError": _KEYS,
    "KeyError": _KEYS,
}


def _run(answer: Any, context: str, next_step: str, *arguments: object) -> Any:
    try:
        return call(answer, *copy.deepcopy(arguments))
    except Crash as crash:
        raise explained(crash, context, _SYMPTOMS, next_step) from None


def _judges(label: str, *verdicts: tuple[_Trial, bool, str]) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        for trial, verdict, advice in verdicts:
            context = f"Quando {trial}"
            expect(_run(answer, context, advice, trial.case, trial.calls), verdict, context, advice)

    return check


_BY_NAME = 'Compare o `"name"` da chamada com a `"ferramenta"` do caso, usando `==`.'
_NOT_ARGUMENTS = "Aqui só conta a escolha da ferramenta: os argumentos ficam para depois."
_SILENCE = "Quando a ferramenta do caso é `None`, acerta quem não pede nada, e só quem não pede."
_OMISSION = "Não pedir nada é um erro quando o caso espera uma ferramenta."
_EXCESS = "Uma chamada a mais é um erro, mesmo repetida: seriam duas pizzas na porta."

escolha_certa = Exercise(
    id="escolha_certa",
    title="Julgar a escolha da ferramenta",
    starter="""
def escolha_certa(caso, chamadas):
    return chamadas[0]["name"] == caso["ferramenta"]
""",
    checks=[
        is_function("caso", "chamadas"),
        _judges(
            "Compara a ferramenta pedida com a esperada",
            (_Trial(_PRICE, [_PRICE]), True, _BY_NAME),
            (_Trial(_HOURS, [_HOURS]), True, _BY_NAME),
            (_Trial(_PRICE, [_ORDER]), False, _BY_NAME),
            (_Trial(_ORDER, [Call("pedir", {})]), False, _BY_NAME),
            (_Trial(_ORDER, [_changed(_ORDER, quantidade=9)]), True, _NOT_ARGUMENTS),
        ),
        _judges(
            "Julga os casos de não chamar nada",
            (_Trial(None, []), True, _SILENCE),
            (_Trial(None, [_ORDER]), False, _SILENCE),
            (_Trial(None, [_PRICE, _ORDER]), False, _SILENCE),
        ),
        _judges("Reprova a chamada que faltou", (_Trial(_PRICE, []), False, _OMISSION)),
        _judges(
            "Reprova as chamadas a mais",
            (_Trial(_PRICE, [_PRICE, _ORDER]), False, _EXCESS),
            (_Trial(_PRICE, [_ORDER, _PRICE]), False, _EXCESS),
            (_Trial(_ORDER, [_ORDER, _ORDER]), False, _EXCESS),
        ),
    ],
    hints=[
        'Separe em dois caminhos, começando por `if caso["ferramenta"] is None:`.',
        "Num caminho, `len(chamadas)` tem de ser 0. No outro, tem de ser 1, e só então vale "
        "olhar `chamadas[0]`.",
    ],
    why="Contar as chamadas antes de olhar o nome cobre de uma vez a que faltou e a que sobrou. "
    "Um avaliador que só lê a primeira dá nota cheia a quem consulta o preço e ainda faz o pedido.",
)


def _scores(label: str, *rounds: tuple[list[_Trial], float, float, str]) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        for trials, choice, complete, advice in rounds:
            opening = "Com um caso só" if len(trials) == 1 else f"Com {len(trials)} casos"
            context = f"{opening} ({'; '.join(map(str, trials))})"
            cases, replies = [t.case for t in trials], [t.calls for t in trials]
            received = _run(answer, context, advice, cases, replies)
            expected = {"escolha": choice, "completo": complete}
            expect(received, expected, context, _scale_slip(received, expected, trials) or advice)

    return check


def _scale_slip(received: object, expected: Mapping[str, float], trials: list[_Trial]) -> str:
    for factor, slip in [
        (100, "Isso é uma porcentagem. Devolva a fração, de 0 a 1."),
        (len(trials), "Isso é a contagem de acertos. Divida pelo número de casos."),
    ]:
        if matches(received, {key: share * factor for key, share in expected.items()}):
            return slip
    return ""


_SAME = 'Os `"args"` da chamada têm de ser iguais aos `"argumentos"` do caso: compare com `==`.'
_REORDERED = Call("ver_preco", {"tamanho": "media", "sabor": "frango"})
_ALL_CASES = "As duas frações são sobre todos os casos, cada um com a resposta da mesma posição."

calcular_placar = Exercise(
    id="calcular_placar",
    title="Calcular o placar de uma avaliação",
    starter="""
def calcular_placar(casos, respostas):
    for caso, chamadas in zip(casos, respostas, strict=True):
        ...
    return {"escolha": ..., "completo": ...}
""",
    checks=[
        is_function("casos", "respostas"),
        _scores(
            "Conta a escolha da ferramenta",
            ([_Trial(_PRICE, [_PRICE])], 1, 1, "Ferramenta e argumentos certos contam nas duas."),
            (
                [_Trial(_PRICE, [Call("pedir_pizza", _PRICE.arguments)])],
                0,
                0,
                "Com a ferramenta errada, argumentos iguais não valem nada.",
            ),
            ([_Trial(_HOURS, [])], 0, 0, _OMISSION),
            ([_Trial(_ORDER, [_ORDER, _ORDER])], 0, 0, _EXCESS),
            ([_Trial(_PRICE, [_PRICE, _ORDER])], 0, 0, _EXCESS),
        ),
        _scores(
            "Confere os argumentos",
            ([_Trial(_ORDER, [_changed(_ORDER, quantidade=20)])], 1, 0, _SAME),
            ([_Trial(_PRICE, [_changed(_PRICE, tamanho="Media")])], 1, 0, _SAME),
            ([_Trial(_ORDER, [_changed(_ORDER, quantidade=None)])], 1, 0, _SAME),
            ([_Trial(_PRICE, [_changed(_PRICE, borda="catupiry")])], 1, 0, _SAME),
            ([_Trial(_PRICE, [_REORDERED])], 1, 1, "A ordem dos argumentos não importa. " + _SAME),
        ),
        _scores(
            "Conta os casos de não chamar nada",
            ([_Trial(None, [])], 1, 1, "Não pedir nada, quando era o certo, conta nas duas."),
            ([_Trial(None, [_HOURS])], 0, 0, _SILENCE),
        ),
        _scores(
            "Devolve frações do total de casos",
            ([_Trial(_HOURS, [_HOURS]), _Trial(None, [_HOURS])], 0.5, 0.5, _ALL_CASES),
            (
                [
                    _Trial(_PRICE, [_changed(_PRICE, sabor="atum")]),
                    _Trial(_HOURS, []),
                    _Trial(None, []),
                ],
                2 / 3,
                1 / 3,
                _ALL_CASES,
            ),
        ),
    ],
    hints=[
        "Comece dois contadores em zero, antes do `for`. No fim, divida cada um por `len(casos)`.",
        "Só olhe os argumentos se a escolha estiver certa. Se a lista de chamadas estiver vazia, "
        "não há argumento para errar.",
        "Dois dicionários são `==` quando têm as mesmas chaves e valores, em qualquer ordem.",
    ],
    why="O acerto completo depende da escolha, então nunca passa dela. A distância entre os dois "
    "números diz onde mexer: na descrição da ferramenta ou na dos parâmetros.",
)
