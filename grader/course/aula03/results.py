"""What a tool gave back, as text to search in."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from grader.checking import Advice, Crash, plain, readable_error, use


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
