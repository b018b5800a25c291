"""Checks of a tool or a function, declared with literals alone."""

import re
from collections.abc import Mapping, Sequence

from grader.checking import (
    Case,
    Check,
    Mistake,
    Slip,
    listed,
    plain,
    returns,
    show,
    show_arguments,
    use,
)

Arguments = Mapping[str, object]


def gives(
    label: str,
    *cases: tuple[Arguments, object],
    slips: Mapping[str, Sequence[object]] | None = None,
    passive: bool = False,
) -> Check:
    """`slips` maps a cause to what an answer with that mistake gives on each of the cases."""
    inputs = [tuple(arguments.values()) for arguments, _ in cases]

    def slip(cause: str, values: Sequence[object]) -> Slip:
        return Slip(lambda *arguments: values[inputs.index(arguments)], cause)

    known = [slip(*each) for each in (slips or {}).items()]
    return returns(label, *(Case(*each) for each in cases), slips=known, passive=passive)


def explains(
    label: str, *cases: tuple[Arguments, Mapping[str, Sequence[object]]], key: str = ""
) -> Check:
    """Each case gets an error that quotes these values, by what they are ("o valor recebido").

    The error is a text that begins with "Erro", or else the text under `key` in a dict.
    """

    def run(answer: object) -> None:
        for arguments, owed in cases:
            received, context = plain(use(answer, arguments)), show_arguments(arguments)
            if key:
                text = received.get(key) if isinstance(received, Mapping) else None
                form = f"um dicionário com a frase do erro em `{key}`"
            else:
                text, form = received, "um texto começado por `Erro`"
            if not (isinstance(text, str) and (key or text.lower().startswith("erro"))):
                raise Mistake(f"{context}, esperava {form} e recebi {show(received)}.")
            for what, values in owed.items():
                if missing := [each for each in values if not _quotes(text, each)]:
                    raise Mistake(
                        f"{context}, a mensagem precisa trazer {what}, e não achei "
                        f"{listed(missing)} em {show(text)}."
                    )

    return Check(label, run, passive=True)


def _quotes(text: str, value: object) -> bool:
    """A number does not count as part of a longer one."""
    pattern = rf"(?<!\d){value}(?!\d)" if isinstance(value, int) else re.escape(str(value))
    return bool(re.search(pattern, text, re.IGNORECASE))


def has_only(label: str, keys: Sequence[str], *inputs: Arguments) -> Check:
    """`gives` lets a dict have more keys; this does not."""

    def run(answer: object) -> None:
        for arguments in inputs:
            received = plain(use(answer, arguments))
            if not isinstance(received, Mapping) or set(received) != set(keys):
                found = listed(received) if isinstance(received, Mapping) else show(received)
                raise Mistake(
                    f"{show_arguments(arguments)}, esperava um dicionário só com as chaves "
                    f"{listed(keys)}, e recebi {found}."
                )

    return Check(label, run, passive=True)
