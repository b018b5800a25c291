"""Checks of what a tool or a function gives back."""

import inspect
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.checking.calls import use
from grader.engine.crash import Crash
from grader.engine.evidence import latest_call
from grader.engine.exercise import Advice, Check, Mistake
from grader.engine.symptoms import ELLIPSIS_LEFT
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
from grader.errors import CourseError

_BARE_ERROR = re.compile(r"\W*error?\W*", re.I)
_ENDS_IN_PRINT = r"(.*: )?(return )?print\("
_ONLY_A_NUMBER = re.compile(r"\D{0,4}-?\d[\d.,]*\D{0,12}")
_ROUNDINGS: dict[Callable[[Any], Any], str] = {
    round: "É o valor certo, arredondado para inteiro. As casas decimais contam.",
    math.trunc: "É o valor certo, com as casas decimais cortadas. Elas contam.",
    lambda value: round(value, 1): "É o valor certo, arredondado para uma casa. A segunda conta.",
}


@dataclass(frozen=True)
class Case:
    arguments: Mapping[str, object]
    expected: object
    # How the card opens, as in "Com duas respostas", where the arguments would say little.
    context: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.arguments, Mapping):
            raise CourseError('Os argumentos de um `Case` vão num dicionário: `Case({"n": 2}, 4)`.')

    @property
    def opening(self) -> str:
        return self.context or show_arguments(self.arguments)


@dataclass(frozen=True)
class Slip:
    """A known mistake, as the function that makes it. It takes a case's arguments, in order.

    Its `cause` is given only to an answer that agrees with it on every case of the criterion.
    """

    function: Callable[..., object]
    cause: str


def returns(
    label: str,
    *cases: Case,
    slips: Sequence[Slip] = (),
    passive: bool = False,
) -> Check:
    _require(cases, Case, '`returns("rótulo", Case({"n": 2}, 4))`')

    def run(answer: Any) -> None:
        for case in cases:
            try:
                received = use(answer, case.arguments)
            except Crash as crash:
                crash.situate(case.opening)
                raise
            if matches(received, case.expected):
                continue
            mistake = _difference(received, case.expected, case.opening)
            mistake.cause = _proven(answer, case, received, cases, slips) or mistake.cause
            raise mistake

    return Check(label, run, passive=passive)


def _require(cases: Sequence[object], kind: type, example: str) -> None:
    """A criterion with no case would pass any answer."""
    if not cases or not all(isinstance(each, kind) for each in cases):
        raise CourseError(f"Um critério leva o rótulo e pelo menos um caso, como em {example}.")


def _proven(
    answer: Any, failed: Case, received: object, cases: Sequence[Case], slips: Sequence[Slip]
) -> str:
    """The cause of the one slip that the answer agrees with. Two that fit prove nothing."""
    suspects = _suspects(slips, failed)
    fitting = [(gives, cause) for gives, cause in suspects if _fits(received, gives, failed)]
    for case in cases:
        if fitting and case is not failed:
            try:
                value = use(answer, case.arguments)
            except Crash:
                return ""
            fitting = [(gives, cause) for gives, cause in fitting if _fits(value, gives, case)]
    declared = {cause for _, cause in fitting if cause not in _ROUNDINGS.values()}
    if declared:
        return declared.pop() if len(declared) == 1 else ""
    if len(fitting) > 1:  # Rounded or cut, the cases cannot tell.
        return "É o valor certo, cortado ou arredondado para inteiro. As casas decimais contam."
    return fitting[0][1] if fitting else ""


def _suspects(slips: Sequence[Slip], failed: Case) -> Iterator[tuple[Callable[..., object], str]]:
    for slip in slips:
        yield lambda case, f=slip.function: f(*case.arguments.values()), slip.cause
    # Python rounds `True` to 1, too.
    for rounding, cause in _ROUNDINGS.items() if is_number(failed.expected) else ():
        yield lambda case, f=rounding: f(case.expected), cause


def _fits(received: object, gives: Callable[[Case], object], case: Case) -> bool:
    with suppress(Exception):
        value = gives(case)
        if isinstance(value, Mapping) and isinstance(case.expected, Mapping):
            value = {key: value[key] for key in case.expected}
        return matches(received, value)
    return False


def expect(received: Any, expected: Any, context: str, cause: str = "") -> None:
    """Raise a Mistake if they differ. `context` opens the sentence; `cause` needs evidence."""
    if not matches(received, expected):
        mistake = _difference(received, expected, context)
        mistake.cause = mistake.cause or cause
        raise mistake


def _difference(received: Any, expected: Any, context: str) -> Mistake:
    received, expected = plain(received), plain(expected)
    if isinstance(expected, Mapping) and isinstance(received, Mapping):
        for key, value in expected.items():
            if key not in received:
                return Mistake(
                    f"{context}, faltou a chave `{key}` no resultado. Recebi {show(received)}."
                )
            if not matches(received[key], value):
                return Mistake(
                    f"{context}, esperava `{key} = {literal(value)}` "
                    f"e recebi {show(received[key])}.{_out_of_sight(received[key], value)}",
                    wrong_kind(received[key], value),
                )
    return Mistake(
        f"{context}, esperava {show(expected)} e recebi {show(received)}."
        + _out_of_sight(received, expected),
        wrong_kind(received, expected),
    )


def _out_of_sight(received: Any, expected: Any) -> str:
    """Where two long texts or lists part, when they look alike once they are cut short."""
    if not isinstance(received, str | list | tuple) or show(received) != show(expected):
        return ""
    pairs = enumerate(zip(received, expected, strict=False))
    at = next((at for at, pair in pairs if not matches(*pair)), min(len(received), len(expected)))
    end = at + (30 if isinstance(expected, str) else 1)
    owed, given = (show(each[at:end]) if each[at:] else "o fim" for each in (expected, received))
    return f" Eles diferem a partir do índice {at}: ali, esperava {owed} e veio {given}."


def wrong_kind(received: object, expected: object) -> str:
    """In words, when the value is not even of the kind asked for. Empty when it is."""
    both_lists = all(isinstance(each, list | tuple) for each in (received, expected))
    if both_lists or kind_of(received) == kind_of(expected):
        return ""
    if inspect.iscoroutine(received):
        received.close()
        return "Isso é uma corrotina que ainda não rodou: falta um `await`."
    if received is ...:
        return ELLIPSIS_LEFT
    trace = latest_call()
    if received is None and trace.line and re.match(_ENDS_IN_PRINT, trace.line.text):
        return "`print` só mostra na tela. Para o valor chegar a quem chamou, use `return`."
    # Other inputs may call for another kind, such as a phrase when nothing is found.
    kinds = f"Nesse caso, o enunciado pede {kind_of(expected)}, e veio {kind_of(received)}."
    if is_number(expected) and isinstance(received, str):
        if _ONLY_A_NUMBER.fullmatch(received):
            return "O resultado veio como texto. Devolva o próprio número."
        if holds_message(received) and not re.search(r"\d", received):
            return f"Essa entrada é válida. {kinds}"
    only_numbers = isinstance(received, tuple) and all(map(is_number, (*received, expected)))
    if only_numbers and trace.wrote(r"(?<![\w.])\d+,\d"):
        return f"{kinds} Em Python, a vírgula separa valores; os decimais levam ponto: `2.5`."
    return kinds


def refuses(
    label: str,
    *inputs: Mapping[str, object],
    may_raise: bool = False,
    flaw: Callable[[str], str] | None = None,
) -> Check:
    """Each input gets a readable error. The options are those of `readable_error`."""
    _require(inputs, Mapping, '`refuses("rótulo", {"n": -1})`')

    def run(answer: Any) -> Advice:
        notes = [readable_error(answer, each, may_raise, flaw) for each in inputs]
        return next(filter(None, notes), None)

    return Check(label, run, passive=True)


def readable_error(
    answer: Any,
    arguments: Mapping[str, object],
    may_raise: bool = False,
    flaw: Callable[[str], str] | None = None,
) -> str | None:
    """Raise a Mistake unless the call ends in a readable error; may return advice.

    `may_raise` also takes an error that the learner raises. `flaw` reads the error's text and
    gives what is wrong with it, as in "que não lista os códigos", or nothing.
    """
    demand = "Para essa entrada, o enunciado pede uma frase que diga o que deu errado."
    echoes, advice = tuple(arguments.values()), None
    try:
        said = use(answer, arguments, demand)
    except Crash as crash:
        said = crash.error
        if not crash.refused_by_schema:
            if not (may_raise and _is_meant(crash) and holds_message(said, echoes)):
                raise
            advice = (
                f"Levantar `{type(said).__name__}` vale aqui, mas interromperia um agente. "
                "Com `return` e a mesma frase, o modelo lê o erro e pode tentar de novo."
            )
    context, text = show_arguments(arguments), str(plain(said))
    if not holds_message(said, echoes):
        raise Mistake(
            f"{context}, esperava uma mensagem de erro e recebi {show(said)}.",
            wrong_kind(None, "") if said is None else "",
        )
    if _BARE_ERROR.fullmatch(text):
        raise Mistake(f"{context}, recebi {show(text)}, que avisa da falha e não diz a causa.")
    if flaw and (found := flaw(text)):
        raise Mistake(f"{context}, recebi {show(text)}, {found}.")
    return advice


def _is_meant(crash: Crash) -> bool:
    kinds = {kind.__name__ for kind in type(crash.error).__mro__}
    return crash.deliberate or bool(kinds & {"ValueError", "ToolException"})
