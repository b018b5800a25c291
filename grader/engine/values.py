"""Showing the learner's values, and comparing them with the expected ones."""

import dataclasses
import numbers
import re
import reprlib
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import Enum
from itertools import islice
from pathlib import PurePath
from types import CoroutineType
from typing import Any

from grader.engine.redaction import HIDDEN, is_secret, redacted
from grader.text import clip

TOLERANCE = 0.01


class _InOrder(reprlib.Repr):
    """`reprlib` sorts a dict's keys, and their order may be the very thing that went wrong."""

    def repr_str(self, x: str, level: int) -> str:
        # Before it is cut short, when a secret could no longer be recognised.
        return super().repr_str(x if len(x) > 100_000 else redacted(x), level)

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        if x and level <= 0:
            return "{...}"
        pairs = [
            f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
            for key, value in islice(x.items(), self.maxdict)
        ]
        return "{" + ", ".join(pairs + ["..."] * (len(x) > self.maxdict)) + "}"


class _DataOnly(_InOrder):
    """An object's own `repr` may be long, hold a key or change from run to run."""

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        items = islice(x.items(), self.maxdict + 1)
        return super().repr_dict({k: HIDDEN if is_secret(k, v) else v for k, v in items}, level)

    def repr_instance(self, x: Any, level: int) -> str:
        kind = type(x).__name__
        if isinstance(x, float):
            return repr(round(x, 6))
        if isinstance(x, numbers.Number | bytes | None) or x is ...:
            return clip(repr(x), self.maxstring)
        if isinstance(x, PurePath):
            return f"Path({self.repr_str(str(x), level)})"
        if isinstance(x, CoroutineType):
            return "‹corrotina›"
        if is_langchain_tool(x):
            return str(x.name)
        if type(x).__module__.startswith("langchain_core.messages"):
            return f"{kind}({self.repr1(x.content, level - 1)})"
        return f"<{kind}>"


_data = _DataOnly()
_data.maxstring, _data.maxlevel = 60, 2
_data.maxlist = _data.maxtuple = _data.maxdict = _data.maxset = 5

_short = _InOrder()
_short.maxstring = _short.maxother = 160
_short.maxlist = _short.maxtuple = _short.maxdict = _short.maxset = 8
_short.maxlevel = 3

_KINDS: dict[type, str] = {
    bool: "um booleano",
    str: "um texto",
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


def variable(name: str, value: object) -> str:
    """A variable's value, short and with no secrets. Empty for what is not data."""
    try:
        text = _data.repr(HIDDEN if is_secret(name, value) else value)
    except Exception:
        return ""
    return "" if text.startswith("<") else text


def show(value: object) -> str:
    return f"`{literal(value)}`"


def code(text: object, width: int = 70) -> str:
    """Someone else's text as one short piece of `code` in a message."""
    line = re.sub(r"\s*\n\s*", " ", str(text).replace("`", "'")).strip()
    return f"`{clip(line, width)}`"


def listed(items: Iterable[object], most: int = 8, width: int = 70) -> str:
    """The items as code in a Portuguese list, cut short when there are many: `a`, `b` e `c`."""
    shown = [code(item, width) for item in items] or ["nenhum"]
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
    if is_number(value):
        return "um número"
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
    received, expected = plain(received), plain(expected)
    if isinstance(expected, Enum):  # In class grading, the notebook has its own copy of the class.
        return bool(
            received.name == expected.name if isinstance(received, Enum) else received == expected
        )
    if is_number(expected):
        return is_number(received) and _is_close(received, expected)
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


def _is_close(*pair: Any) -> bool:
    received, expected = (float(each) if isinstance(each, Decimal) else each for each in pair)
    # Or 0 would pass for the price of a token.
    margin = abs(expected) / 3 if 0 < abs(expected) < 3 * TOLERANCE else TOLERANCE
    try:
        # Subtracted: adding the margin would round a large integer to the nearest float.
        return bool(received == expected or abs(received - expected) <= margin + 1e-9)
    except OverflowError:  # An integer beyond any float, against a float.
        return False


def holds_message(value: Any, echoes: tuple[object, ...] = ()) -> bool:
    """Whether a value is, or contains, words: not a number as text, nor an argument echoed."""
    value = plain(value)
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(holds_message(item, echoes) for item in value)
    if not isinstance(value, str | Exception) or str(value) in map(str, echoes):
        return False
    words = re.findall(r"[^\W\d_]{2,}", str(value).lower())
    return bool(set(words) - {"nan", "inf", "infinity", "none", "null", "true", "false"})
