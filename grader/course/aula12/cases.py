"""The exercise in which the learner writes a test set."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    advisory,
    criterion,
    kind_of,
    listed,
    show,
    tool_definition,
)

_KEYS = ("pergunta", "ferramenta", "argumentos")
_OF_EACH_KIND = 2


def _parameters() -> dict[str, dict[str, Any]]:
    from grader.prontas.pizzaria import DESENHOS

    definitions = map(tool_definition, DESENHOS["Literal"])
    return {each["name"]: each["parameters"]["properties"] for each in definitions}


def _words(question: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", unicodedata.normalize("NFKC", question).casefold()))


def _numbered(cases: Any) -> Iterator[tuple[str, Mapping[str, Any]]]:
    return ((f"No caso {number}", case) for number, case in enumerate(cases, 1))


@criterion("É uma lista de casos, cada um com as três chaves", required=True)
def _well_formed(cases: Any) -> None:
    if not isinstance(cases, list | tuple) or not cases:
        found = "uma lista vazia" if isinstance(cases, list) else kind_of(cases)
        raise Mistake(
            f"Esperava uma lista de casos e recebi {found}.",
            "Escreva um dicionário para cada caso, todos entre os mesmos colchetes.",
        )
    names = list(_parameters())
    for place, case in _numbered(cases):
        if not isinstance(case, Mapping):
            raise Mistake(
                f"{place}, esperava um dicionário e recebi {kind_of(case)}.",
                f"Cada caso tem as chaves {listed(_KEYS)}.",
            )
        if missing := [key for key in _KEYS if key not in case]:
            raise Mistake(
                f"{place}, não achei {listed(missing)}.",
                'Todo caso tem as três chaves. Sem chamada, use `"argumentos": {}`.',
            )
        if not isinstance(case["pergunta"], str) or not case["pergunta"].strip(". \n\t"):
            raise Mistake(
                f"{place}, a pergunta é {show(case['pergunta'])}.",
                "Escreva, entre aspas, o que o cliente diria.",
            )
        if case["ferramenta"] not in [*names, None]:
            raise Mistake(
                f"{place}, a ferramenta é {show(case['ferramenta'])}, que a pizzaria não tem.",
                f"Os nomes, entre aspas, são {listed(names)}. Para nenhuma, `None`, sem aspas.",
            )
        if not isinstance(case["argumentos"], Mapping):
            raise Mistake(
                f"{place}, em `argumentos` há {kind_of(case['argumentos'])}.",
                "Use um dicionário, vazio quando não há chamada: `{}`.",
            )


def _require_enough(cases: Any, name: str | None, next_step: str) -> None:
    count = sum(case["ferramenta"] == name for case in cases)
    if count < _OF_EACH_KIND:
        raise Mistake(
            f"Esperava pelo menos {_OF_EACH_KIND} casos com a ferramenta `{name}` e achei {count}.",
            next_step,
        )


@criterion("Tem dois casos de cada ferramenta")
def _covers_the_tools(cases: Any) -> None:
    for name in _parameters():
        _require_enough(cases, name, "Uma ferramenta pouco testada pode quebrar sem você notar.")


@criterion("Tem dois casos de não chamar nada")
def _covers_silence(cases: Any) -> None:
    _require_enough(cases, None, "Sem eles, um modelo que chama ferramenta à toa tira nota cheia.")


@criterion("Os argumentos esperados são válidos")
def _valid_arguments(cases: Any) -> None:
    parameters = _parameters()
    for place, case in _numbered(cases):
        name, arguments = case["ferramenta"], case["argumentos"]
        wanted = parameters.get(name, {})
        if set(arguments) != set(wanted):
            raise Mistake(
                f"{place}, os argumentos são {show(arguments)}.",
                f"`{name}` recebe exatamente {listed(wanted)}."
                if name
                else "Sem chamada não há argumentos: use `{}`.",
            )
        for parameter, value in arguments.items():
            options = wanted[parameter].get("enum")
            if not (value in options if options else _is_count(value)):
                raise Mistake(
                    f"{place}, `{parameter}` é {show(value)}: isso reprovaria a chamada certa.",
                    f"Os valores são {listed(options)}, com essa grafia."
                    if options
                    else "Use um número inteiro, de 1 para cima, sem aspas.",
                )


def _is_count(value: Any) -> bool:
    return type(value) in (int, float) and value >= 1 and value % 1 == 0


@criterion("As perguntas são novas e não se repetem")
def _fresh_questions(cases: Any) -> None:
    from grader.prontas.pizzaria import CASOS, MAIS_CASOS

    seen = {_words(case["pergunta"]): "já está nos casos da aula" for case in CASOS + MAIS_CASOS}
    for number, case in enumerate(cases, 1):
        words = _words(case["pergunta"]) or (case["pergunta"],)
        if words in seen:
            raise Mistake(
                f"No caso {number}, a pergunta {show(case['pergunta'])} {seen[words]}.",
                "Repetir uma pergunta aumenta a lista, mas não testa nada de novo. Escreva outra.",
            )
        seen[words] = f"repete a do caso {number}"


@advisory
def _labels_match_questions(cases: Any) -> list[str]:
    doubts = []
    parameters = _parameters()
    for place, case in _numbered(cases):
        words = _words(case["pergunta"])
        flavours = parameters.get(case["ferramenta"], {}).get("sabor", {}).get("enum", [])
        named = [flavour for flavour in flavours if flavour in words]
        expected = case["argumentos"].get("sabor")
        if named and expected not in named:
            doubts.append(
                f"{place}, a pergunta fala em {listed(named)} e o gabarito diz {show(expected)}. "
                "Confira se é de propósito."
            )
    return doubts


meus_casos = Exercise(
    id="meus_casos",
    title="Escrever um conjunto de teste",
    starter="""
meus_casos = [
    {
        "pergunta": "Tá quanto a grandona de calabresa?",
        "ferramenta": "ver_preco",
        "argumentos": {"sabor": "calabresa", "tamanho": "grande"},
    },
    # continue daqui
]
""",
    checks=[
        _well_formed,
        _covers_the_tools,
        _covers_silence,
        _valid_arguments,
        _fresh_questions,
        _labels_match_questions,
    ],
    hints=[
        "Copie o primeiro caso e mude a pergunta. Em `pedir_pizza` entra também `quantidade`.",
        'Um caso de não chamar nada tem `"ferramenta": None` e `"argumentos": {}`. Os melhores '
        "falam de pizza sem pedir nenhuma.",
    ],
    why="Cada caso tenta um jeito diferente de errar: gíria, quantidade que precisa ser deduzida, "
    "pizza citada sem ser pedida. E cada um tem uma única resposta certa.",
)
