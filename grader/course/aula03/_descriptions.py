"""The countable side of a description, and the review that comes as advice."""

from collections.abc import Mapping
from typing import Any

from grader.checking import (
    Advice,
    Mistake,
    advisory,
    allowed_values,
    alternatives,
    criterion,
    definition_of,
    listed,
)

FEWEST_WORDS = 6
ENOUGH_WORDS = "A descrição tem seis ou mais palavras diferentes, fora o nome e os rótulos"


def expect_enough_words(description: str, name: str) -> None:
    from grader.review.words import own_words

    if len(counted := own_words(description, name)) < FEWEST_WORDS:
        which = f": {listed(sorted(counted))}" if counted else ""
        raise Mistake(
            "Fora as do nome e rótulos como `Entrada:`, a descrição precisa de "
            f"{FEWEST_WORDS} palavras diferentes, e contei {len(counted)}{which}."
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


@advisory
def reviewed(tool: Any) -> Advice:
    from grader.review import advice

    return advice(tool)
