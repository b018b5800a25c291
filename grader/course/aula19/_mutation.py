"""Grading a test: it has to pass on the sound assistant, and fail on each broken one."""

import inspect
import itertools
from collections.abc import Iterator
from typing import Any

from grader.checking import Check, Crash, Mistake, call, criterion, kind_of, listed, show
from grader.course.aula19._broken_shop import Fault, Shop, atender, opened

SYMPTOMS = {
    r"StopIteration": "As falas acabaram, e o agente chamou o modelo de novo. Um `modelo_falso` "
    "serve para uma conversa só, e a última fala dele é um texto.",
}
_FIXTURES = ("banco", "atender")


def catches(first: Fault, *others: Fault) -> list[Check]:
    """The sound assistant goes between broken ones, so passing only the first time is no use."""
    return [_is_a_test, _catches(first), _passes, *map(_catches, others)]


def _parametrizations(test: Any) -> list[dict[str, object]]:
    """The arguments of each test that `pytest.mark.parametrize` makes of it."""

    def rows(argnames: Any, argvalues: Any, **_: object) -> Iterator[dict[str, object]]:
        is_text = isinstance(argnames, str)
        names = argnames.replace(",", " ").split() if is_text else argnames
        for row in argvalues:
            if hasattr(row, "marks"):
                row = row.values
            elif is_text and len(names) == 1:
                row = [row]
            yield dict(zip(names, row, strict=True))

    marks = [mark for mark in getattr(test, "pytestmark", []) if mark.name == "parametrize"]
    return [
        {name: value for part in parts for name, value in part.items()}
        for parts in itertools.product(*(rows(*mark.args, **mark.kwargs) for mark in marks))
    ]


def _requested(test: Any) -> list[str]:
    """pytest fills in the parameters that have no default."""
    parameters = inspect.signature(test).parameters.values()
    named = (
        each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    )
    return [each.name for each in named if each.default is each.empty]


@criterion("É um teste que o pytest consegue rodar", required=True)
def _is_a_test(test: Any) -> None:
    if not inspect.isfunction(test) or inspect.iscoroutinefunction(test):
        found = "uma função `async`" if inspect.isfunction(test) else kind_of(test)
        raise Mistake(f"Esperava uma função comum, feita com `def`, e recebi {found}.")
    if any(mark.name in ("skip", "xfail") for mark in getattr(test, "pytestmark", [])):
        raise Mistake("Com a marca `skip` ou `xfail`, o pytest não reprova assistente nenhum.")
    for given in _parametrizations(test):
        if unknown := [name for name in _requested(test) if name not in (*_FIXTURES, *given)]:
            raise Mistake(
                f"Seu teste pede {listed(unknown)}, e as fixtures daqui são {listed(_FIXTURES)}.",
                "O pytest entrega cada fixture pelo nome do parâmetro.",
            )


def _runs(test: Any, fault: Fault | None) -> Iterator[tuple[Shop, Crash | None]]:
    for given in _parametrizations(test):
        with opened(fault) as shop:
            available = {"banco": shop.database, "atender": atender, **given}
            failure = None
            try:
                call(test, **{name: available[name] for name in _requested(test)})
            except Crash as crash:
                failure = crash
        yield shop, failure


def _aftermath(shop: Shop) -> str:
    """Outside pytest, a failed `assert` does not show the values that it compared."""
    read = (
        "Nela, o modelo não pediu nenhuma ferramenta."
        if shop.last_result is None
        else f"O último resultado de ferramenta foi {show(shop.last_result)}."
    )
    return f"No fim da última conversa, `reembolsos(banco)` dava {show(shop.payments)}. {read}"


@criterion("Passa no assistente certo", required=True)
def _passes(test: Any) -> None:
    conversations = 0
    for shop, failure in _runs(test, None):
        conversations += shop.conversations
        if failure:
            failure.situate("Com o assistente certo, em que o teste devia passar")
            if shop.conversations and isinstance(failure.error, AssertionError):
                failure.seen += f"\n{_aftermath(shop)}"
            raise failure
    if not conversations:
        raise Mistake(
            "Seu teste não chamou `atender`: assistente nenhum foi posto à prova.", evidence=False
        )


def _catches(fault: Fault) -> Check:
    @criterion(f"Pega o assistente que {fault.does}")
    def check(test: Any) -> None:
        showed = False
        for shop, failure in _runs(test, fault):
            showed |= shop.fault_showed
            # To pytest, a test that skips itself has not failed.
            if failure and type(failure.error).__name__ not in ("Skipped", "XFailed"):
                if shop.fault_showed:
                    return
                raise Mistake(
                    f"Com o assistente que {fault.does}, seu teste falhou sem que o defeito "
                    "tivesse aparecido. Só vale a falha causada pelo que o assistente fez.",
                    evidence=False,
                )
        raise Mistake(
            f"Seu teste aprovou um assistente que {fault.does}. "
            + (
                "O defeito aconteceu durante o teste, e nenhum `assert` o barrou."
                if showed
                else f"Nenhuma conversa provocou o defeito, que só aparece quando {fault.needs}."
            ),
            evidence=False,
        )

    return check
