"""Showing the learner's values, and comparing them with the expected ones."""

import dataclasses
import numbers
import re
import reprlib
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice
from typing import Any

from grader.text import clip

TOLERANCE = 0.01


class _InOrder(reprlib.Repr):
    """`reprlib` sorts a dict's keys, and their order may be the very thing that went wrong."""

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        if x and level <= 0:
            return "{...}"
        pairs = [
            f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
            for key, value in islice(x.items(), self.maxdict)
        ]
        return "{" + ", ".join(pairs + ["..."] * (len(x) > self.maxdict)) + "}"


_short = _InOrder()
_short.maxstring = _short.maxother = 160
_short.maxlist = _short.maxtuple = _short.maxdict = _short.maxset = 8
_short.maxlevel = 3

_KINDS: dict[type, str] = {
    bool: "um booleano",
    str: "um texto",
    int: "um número",
    float: "um número",
    list: "uma lista",
    tuple: "uma tupla",
    dict: "um dicionário",
    set: "um conjunto",
    type: "uma classe",
}


def literal(value: object) -> str:
    """A short one-line `repr`."""
    try:
        text = _short.repr(round(value, 6) if type(value) is float else value)
    except ValueError:  # An integer with more digits than Python will print.
        text = "um número gigantesco"
    # An object's address would make two gradings of one answer differ.
    return clip(re.sub(r" at 0x\w+", "", text).replace("`", "'").replace("\n", " "))


def show(value: object) -> str:
    return f"`{literal(value)}`"


def code(text: object) -> str:
    """Someone else's text as one short piece of `code` in a message."""
    line = " ".join(str(text).replace("`", "'").split())
    return f"`{clip(line, 70)}`"


def listed(items: Iterable[object], most: int = 8) -> str:
    """The items as code in a Portuguese list, cut short when there are many: `a`, `b` e `c`."""
    shown = [code(item) for item in items] or ["nenhum"]
    if len(shown) > most:
        shown[most:] = [f"mais {len(shown) - most}"]
    return " e ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def show_arguments(arguments: Mapping[str, object]) -> str:
    """The opening of a message about one call: "Com `a=1, b=2`"."""
    listed = ", ".join(f"{name}={literal(value)}" for name, value in arguments.items())
    return f"Com `{listed}`" if arguments else "Sem argumentos"


def kind_of(value: object) -> str:
    if value is None or value is ...:
        return "`None`" if value is None else "`...`"
    known = (name for kind, name in _KINDS.items() if isinstance(value, kind))
    return next(known, f"um objeto `{type(value).__name__}`")


def is_langchain_tool(value: object) -> bool:
    # Whoever made a tool has imported this module, so a plain function never pays for the import.
    tools = sys.modules.get("langchain_core.tools.base")
    return tools is not None and isinstance(value, tools.BaseTool)


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool)


def plain(value: Any) -> Any:
    """Pydantic models and dataclasses as dicts; anything else as it is."""
    if isinstance(value, type):
        return value
    if hasattr(value, "model_dump"):
        return value.model_dump(by_alias=False)
    if hasattr(value, "__fields__"):  # Pydantic's version 1 interface.
        return value.dict()
    return dataclasses.asdict(value) if hasattr(value, "__dataclass_fields__") else value


def matches(received: Any, expected: Any) -> bool:
    """Numbers match within the tolerance, a dict may have extra keys, a tuple is a list."""
    received = plain(received)
    if is_number(expected):
        margin = TOLERANCE + 1e-9
        return is_number(received) and bool(expected - margin <= received <= expected + margin)
    if isinstance(expected, Mapping):
        return isinstance(received, Mapping) and all(
            key in received and matches(received[key], value) for key, value in expected.items()
        )
    if isinstance(expected, list | tuple):
        return (
            isinstance(received, list | tuple)
            and len(received) == len(expected)
            and all(map(matches, received, expected))
        )
    return isinstance(received, type(expected)) and bool(received == expected)


def holds_message(value: Any, echoes: tuple[object, ...] = ()) -> bool:
    """Whether a value is, or contains, words: not a number as text, nor an argument echoed."""
    value = plain(value)
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(holds_message(item, echoes) for item in value)
    if not isinstance(value, str | Exception) or value in echoes:
        return False
    words = re.findall(r"[^\W\d_]{2,}", str(value).lower())
    return bool(set(words) - {"nan", "inf", "infinity", "none", "null", "true", "false"})
