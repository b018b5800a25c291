"""What this lesson's exercises share: the countable side of a description, and error texts."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from grader.checking.calls import Crash, use
from grader.checking.contracts import definition_of
from grader.checking.exercise import Advice, Mistake, advisory, criterion
from grader.checking.outputs import readable_error
from grader.checking.schema import allowed_values, alternatives
from grader.checking.values import plain

FEWEST_WORDS = 6
ENOUGH_WORDS = "A descrição tem seis ou mais palavras diferentes, fora o nome e os rótulos"


def expect_enough_words(description: str, name: str) -> None:
    from grader.checking.review.words import own_words

    if (count := len(own_words(description, name))) < FEWEST_WORDS:
        raise Mistake(
            "Fora as do nome e rótulos como `Entrada:`, a descrição precisa de "
            f"{FEWEST_WORDS} palavras diferentes, e contei {count}.",
            "Diga o que a ferramenta faz, quando usá-la e o que ela devolve.",
        )


@criterion(ENOUGH_WORDS)
def enough_words(tool: Any) -> None:
    definition = definition_of(tool)
    expect_enough_words(definition["description"], definition["name"])


def note_of(schema: Mapping[str, Any]) -> str:
    """A parameter's own description."""
    return " ".join(branch.get("description") or "" for branch in alternatives(schema)).strip()


def told_about(tool: Any, parameter: str) -> str:
    """The text that the model reads on a parameter: both descriptions, and any `enum`."""
    definition = definition_of(tool)
    schema = definition["parameters"]["properties"][parameter]
    return " ".join([definition["description"], note_of(schema), *map(str, allowed_values(schema))])


def as_text(value: object) -> str:
    """A result as text to search in, with JSON's escaped accents read back."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value)
    return str(plain(value))


def error_text(tool: Any, arguments: Mapping[str, object], next_step: str) -> tuple[str, Advice]:
    """What the tool says to a bad input, however it says it, and any advice on how it did."""
    advice = readable_error(tool, arguments, next_step, may_raise=True)
    try:
        return as_text(use(tool, arguments)), advice
    except Crash as crash:
        return str(crash.error), advice


@advisory
def reviewed(tool: Any) -> Advice:
    from grader.checking.review import advice

    return advice(tool)
