"""Checks of what a tool or a function gives back."""

import inspect
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.checking.calls import use
from grader.engine.crash import Crash
from grader.engine.exercise import Advice, Check, Mistake
from grader.engine.guard import printed
from grader.engine.values import (
    holds_message,
    is_number,
    kind_of,
    literal,
    matches,
    plain,
    show,
    show_arguments,
)

_REFUSAL = re.compile(r"\b(?:erro|inv[aá]lid|imposs|desconhec|unknown|cannot|n[aã]o\b)", re.I)
_BARE_ERROR = re.compile(r"\W*error?\W*", re.I)


@dataclass(frozen=True)
class Case:
    """`slips` pairs the value that a known mistake gives with the sentence that names it."""

    arguments: Mapping[str, object]
    expected: object
    advice: str = ""
    slips: Sequence[tuple[object, str]] = ()


def returns(label: str, *cases: Case, advice: str = "") -> Check:
    def run(answer: Any) -> None:
        for case in cases:
            next_step = case.advice or advice
            received = _result(answer, case.arguments, next_step)
            if is_number(case.expected) and _is_error_text(received):
                next_step = f"Essa entrada é válida, mas caiu num caminho de erro. {next_step}"
            named = (cause for wrong, cause in case.slips if matches(received, wrong))
            expect(received, case.expected, show_arguments(case.arguments), next(named, next_step))

    return Check(label, run)


def _result(answer: Any, arguments: Mapping[str, object], next_step: str) -> Any:
    try:
        return use(answer, arguments, next_step)
    except Crash as crash:
        error: Any = crash.error
        if crash.refused_by_schema and error.errors()[0]["type"] in ("literal_error", "enum"):
            spelling = "Liste cada opção entre suas próprias aspas, com a grafia do enunciado."
            raise Crash(error, show_arguments(arguments), spelling) from None
        raise


def _is_error_text(value: object) -> bool:
    """Of a text that came in place of a number: a refusal, and not that number written out."""
    return isinstance(value, str) and bool(_REFUSAL.search(value) or not re.search(r"\d", value))


def expect(received: Any, expected: Any, context: str, next_step: str = "") -> None:
    """Raise the Mistake that best explains a difference. `context` opens the sentence."""
    if matches(received, expected):
        return
    received = plain(received)
    if isinstance(expected, Mapping) and isinstance(received, Mapping):
        for key, value in expected.items():
            if key not in received:
                raise Mistake(
                    f"{context}, faltou a chave `{key}` no resultado. Recebi {show(received)}.",
                    "Use as chaves do enunciado, com a mesma grafia.",
                )
            if not matches(received[key], value):
                raise Mistake(
                    f"{context}, esperava `{key} = {literal(value)}` "
                    f"e recebi {show(received[key])}.",
                    _wrong_kind(received[key], value) or next_step,
                )
    raise Mistake(
        f"{context}, esperava {show(expected)} e recebi {show(received)}.",
        _wrong_kind(received, expected) or next_step,
    )


def _wrong_kind(received: object, expected: object) -> str:
    if received is None:
        if printed().strip():
            return "`print` só mostra na tela. Para o valor chegar a quem chamou, use `return`."
        return "A função terminou sem devolver nada: falta um `return` nesse caminho."
    if inspect.iscoroutine(received):
        received.close()
        return "Isso é uma corrotina que ainda não rodou: falta um `await`."
    if received is ...:
        return "Ainda há um `...` para você trocar pelo seu código."
    if is_number(expected) and isinstance(received, str):
        if _is_error_text(received):  # The case's own advice explains it better.
            return ""
        return "O resultado veio como texto. Devolva o número, sem `str()` e sem f-string."
    if expected is not None and kind_of(received) != kind_of(expected) and not is_number(received):
        return f"O enunciado pede {kind_of(expected)}, e veio {kind_of(received)}."
    return ""


def refuses(
    label: str, *inputs: Mapping[str, object], advice: str = "", may_raise: bool = False
) -> Check:
    """Each input gets a readable error. `may_raise` also takes a ValueError or a ToolException."""

    def run(answer: Any) -> Advice:
        notes = [readable_error(answer, each, advice, may_raise) for each in inputs]
        return next(filter(None, notes), None)

    return Check(label, run)


def readable_error(
    answer: Any, arguments: Mapping[str, object], next_step: str = "", may_raise: bool = False
) -> str | None:
    """Raise a Mistake unless the call ends in a readable error; may return advice."""
    next_step = next_step or "Devolva, com `return`, uma frase que diga o que deu errado."
    try:
        received = use(answer, arguments, next_step)
    except Crash as crash:
        error = crash.error
        if crash.refused_by_schema:
            return None
        kinds = {kind.__name__ for kind in type(error).__mro__}
        if may_raise and kinds & {"ValueError", "ToolException"} and holds_message(error):
            return (
                f"Levantar `{type(error).__name__}` vale aqui, mas interromperia um agente. "
                "Com `return` e a mesma frase, o modelo lê o erro e pode tentar de novo."
            )
        raise
    if not holds_message(received, echoes=tuple(arguments.values())):
        raise Mistake(
            f"{show_arguments(arguments)}, esperava uma mensagem de erro "
            f"e recebi {show(received)}.",
            _wrong_kind(None, "") if received is None and printed().strip() else next_step,
        )
    if isinstance(received, str) and _BARE_ERROR.fullmatch(received):
        return f"{show(received)} avisa que falhou. Diga também a causa, para o modelo se corrigir."
    return None
