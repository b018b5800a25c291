import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from grader.checking import (
    Check,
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
        raise Mistake(f"Esperava uma lista, com um dicionário para cada caso, e recebi {found}.")
    names = list(_parameters())
    for place, case in _numbered(cases):
        if not isinstance(case, Mapping):
            raise Mistake(
                f"{place}, esperava um dicionário com {listed(_KEYS)} e recebi {kind_of(case)}."
            )
        if missing := [key for key in _KEYS if key not in case]:
            raise Mistake(
                f"{place}, não achei {listed(missing)}. As chaves dele são {listed(case)}, e todo "
                "caso leva as três, até o de não chamar nada."
            )
        if not isinstance(case["pergunta"], str) or not case["pergunta"].strip(". \n\t"):
            raise Mistake(
                f"{place}, esperava um texto com o que o cliente diria, e a pergunta é "
                f"{show(case['pergunta'])}."
            )
        if case["ferramenta"] not in [*names, None]:
            raise Mistake(
                f"{place}, a ferramenta é {show(case['ferramenta'])}, que a pizzaria não tem. "
                f"Valem os textos {listed(names)} ou, para nenhuma, `None`, sem aspas."
            )
        if not isinstance(case["argumentos"], Mapping):
            raise Mistake(
                f"{place}, em `argumentos` há {kind_of(case['argumentos'])}. Esperava um "
                "dicionário, vazio quando não há chamada: `{}`."
            )


def _repeats(cases: Any) -> dict[int, str]:
    """By the number of each case whose question is not new, where it had been seen."""
    from grader.prontas.pizzaria import CASOS, MAIS_CASOS

    seen = {_words(case["pergunta"]): "já está nos casos da aula" for case in CASOS + MAIS_CASOS}
    repeats = {}
    for number, case in enumerate(cases, 1):
        words = _words(case["pergunta"]) or (case["pergunta"],)
        if words in seen:
            repeats[number] = seen[words]
        seen.setdefault(words, f"repete a do caso {number}")
    return repeats


@criterion("As perguntas são novas e não se repetem", passive=True)
def _fresh_questions(cases: Any) -> None:
    for number, where in _repeats(cases).items():
        raise Mistake(
            f"No caso {number}, a pergunta {show(cases[number - 1]['pergunta'])} {where}. Repetir "
            "aumenta a lista, mas não testa nada de novo."
        )


def _covers(name: str | None) -> Check:
    kind = f"`{name}`" if name else "não chamar nada"

    @criterion(f"Tem dois casos de {kind}")
    def check(cases: Any) -> None:
        repeats = _repeats(cases)
        count = sum(c["ferramenta"] == name and n not in repeats for n, c in enumerate(cases, 1))
        if count < 2:
            raise Mistake(f"Esperava pelo menos dois casos novos de {kind} e achei {count}.")

    return check


@criterion("Os argumentos esperados são válidos", passive=True)
def _valid_arguments(cases: Any) -> None:
    parameters = _parameters()
    for place, case in _numbered(cases):
        name, arguments = case["ferramenta"], case["argumentos"]
        wanted = parameters.get(name, {})
        if set(arguments) != set(wanted):
            owed = f"`{name}` recebe exatamente {listed(wanted)}" if name else "não há chamada"
            raise Mistake(f"{place}, os argumentos são {show(arguments)}, e {owed}.")
        for parameter, value in arguments.items():
            options = wanted[parameter].get("enum")
            if not (value in options if options else _is_count(value)):
                owed = (
                    f"Os valores são {listed(options)}, com essa grafia."
                    if options
                    else "Vale um número inteiro, de 1 para cima, sem aspas."
                )
                raise Mistake(
                    f"{place}, `{parameter}` é {show(value)}: isso reprovaria a chamada certa. "
                    + owed
                )


def _is_count(value: Any) -> bool:
    return type(value) in (int, float) and value >= 1 and value % 1 == 0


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


EXERCISE = Exercise(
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
        _fresh_questions,
        *map(_covers, ["ver_preco", "pedir_pizza", None]),
        _valid_arguments,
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
