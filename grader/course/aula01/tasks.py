"""Checks of `o_que_falta`: six tasks, each with every reading that can be defended."""

from collections.abc import Mapping
from typing import Any

from grader.checking.contracts import listed
from grader.checking.exercise import Advice, Check, Mistake, criterion
from grader.checking.values import kind_of, show

_NOTHING, _YOURS, _CURRENT, _EXACT, _ACTION = _LACKS = (
    "nada",
    "dados seus",
    "dados de agora",
    "exatidão",
    "ação",
)


def _spelled(text: object) -> list[str]:
    from grader.checking.review.words import words

    return words(text) if isinstance(text, str) else []


def _chosen(answer: Mapping[object, object], key: str) -> list[str]:
    """What the answer says of a task, case and accents aside. A list may hold several readings."""
    values = [value for name, value in answer.items() if _spelled(name) == [key]]
    if not values:
        raise Mistake(f"Faltou a chave `{key}`.", "Mantenha as seis chaves do enunciado.")
    given = values[0]
    chosen = []
    for item in given if isinstance(given, list | tuple | set) and given else [given]:
        known = [lack for lack in _LACKS if _spelled(lack) == _spelled(item)]
        if not known:
            cause = "ainda está em branco" if item == "" else f"tem {show(item)}, que não conheço"
            raise Mistake(f"`{key}` {cause}.", f"As expressões são {listed(_LACKS)}.")
        chosen += known
    return chosen


def _task(key: str, question: str, *accepted: str) -> Check:
    def run(answer: Any) -> Advice:
        chosen = _chosen(answer, key)
        if wrong := [lack for lack in chosen if lack not in accepted]:
            raise Mistake(f"Em `{key}`, você respondeu {show(wrong[0])}.", question)
        if _ACTION in chosen:
            return (
                f"Em `{key}`, `ação` vale, porque alguém precisa ir buscar a informação. Mas nada "
                f"muda lá fora: o que falta mesmo são `{accepted[0]}`."
            )
        return None

    return Check(f"Diz o que falta em `{key}`", run)


@criterion("É um dicionário", required=True)
def _is_dict(answer: Any) -> None:
    if not isinstance(answer, Mapping):
        raise Mistake(
            f"Esperava um dicionário e recebi {kind_of(answer)}.",
            'Escreva um par para cada tarefa, como `"chave": "expressão"`.',
        )


CHECKS = [
    _is_dict,
    _task(
        "traduzir",
        "O e-mail já está na conversa, e ninguém pediu para enviá-lo. O que o modelo ainda "
        "precisaria buscar ou fazer fora dela?",
        _NOTHING,
    ),
    _task(
        "logs",
        "Ninguém colou o registro na conversa. Onde ele está, e como o modelo o leria?",
        *(_YOURS, _CURRENT, _ACTION),
    ),
    _task(
        "regex",
        "Pediram só uma sugestão, sem executar nem testar, e o treinamento está cheio de padrões "
        "assim. Escrever código é escrever texto.",
        _NOTHING,
    ),
    _task(
        "versao",
        "O modelo conhece o React, mas nunca viu esse `package.json`. Onde está o arquivo?",
        *(_YOURS, _CURRENT, _ACTION),
    ),
    _task(
        "requisitos",
        "Os requisitos são seus, mas já foram colados na conversa. O que sobra além de ler e "
        "reescrever?",
        _NOTHING,
    ),
    _task(
        "chuva",
        "A previsão de amanhã é pública e muda todo dia. Ela existia quando o modelo foi treinado?",
        *(_CURRENT, _ACTION),
    ),
]
