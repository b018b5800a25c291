"""Limits that live only in the schema, from which Ollama drops them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from grader.checking.schema import alternatives
from grader.engine.values import listed
from grader.review.definition import Definition
from grader.review.finding import Finding, Topic
from grader.review.parameters import SHOWS_FORMAT
from grader.review.words import words

_DROPPED = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "pattern", "default")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LOWEST_IN_WORDS = re.compile(r"positiv|negativ|\bzero\b", re.IGNORECASE)


def limit_findings(tool: Definition) -> list[Finding]:
    unsaid = [
        f"{name}: {keyword}={value}"
        for name, schema in tool.parameters.items()
        for keyword, value in _limits(schema)
        if not _is_said(keyword, value, f"{schema.get('description') or ''}\n{tool.description}")
    ]
    if not unsaid:
        return []
    message = (
        f"Só o esquema traz {listed(unsaid)}, e o Ollama tira limites e valores padrão do esquema "
        "antes de mostrá-lo ao modelo. Escreva-os também na descrição, como em “de 1 a 20; "
        "padrão 5”."
    )
    return [Finding(Topic.LIMITS, message, cost=0.1)]


def _limits(schema: Mapping[str, Any]) -> Iterator[tuple[str, str | float]]:
    for branch in alternatives(schema):
        for keyword in _DROPPED:
            value = branch.get(keyword)
            # A default of None, "" or a boolean only means "may be left out".
            if isinstance(value, str | int | float) and value != "" and not isinstance(value, bool):
                yield keyword, value


def _is_said(keyword: str, value: str | float, text: str) -> bool:
    if keyword == "pattern":
        return bool(SHOWS_FORMAT.search(text))
    if isinstance(value, str):
        return set(words(value)) <= set(words(text))
    if value in (0, 1) and "inimum" in keyword and _LOWEST_IN_WORDS.search(text):
        return True
    return any(abs(value) in _readings(number) for number in _NUMBER.findall(text))


def _readings(number: str) -> set[float]:
    """Either mark may set off decimals or thousands: "1.000" is one and a thousand."""
    *whole, last = re.split(r"[.,]", number)
    digits = "".join(whole)
    if not whole:
        return {float(last)}
    return {float(f"{digits}.{last}")} | ({float(digits + last)} if len(last) == 3 else set())
