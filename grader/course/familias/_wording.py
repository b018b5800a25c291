"""Numbers, lists and statements as a Brazilian teacher writes them."""

from collections.abc import Iterable
from typing import NamedTuple

_BRAZILIAN = str.maketrans(",.", ".,")


class Rule(NamedTuple):
    """One rule, as the statement says it and as the answer does it."""

    words: str
    source: str


class Returned(NamedTuple):
    """A value that the answer gives back: what it is, how it is worked out and its name."""

    words: str
    source: str
    name: str


def reais(value: float) -> str:
    """Once in a paragraph: JupyterLab makes a formula of what lies between two, even escaped."""
    return f"R\\$ {amount(value)}"


def amount(value: float) -> str:
    return f"{value:,.2f}".translate(_BRAZILIAN)


def number(value: float) -> str:
    return f"{value:,g}".translate(_BRAZILIAN)


def joined(items: Iterable[str], last: str = "e") -> str:
    """As in "a, b e c"."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def statement(*paragraphs: str, subject: str, demands: Iterable[str]) -> str:
    """The paragraphs, then "**Pronto quando** {subject}:" and the list of all that is graded."""
    items = ";\n".join(f"- {each}" for each in demands)
    return "\n\n".join([*paragraphs, f"**Pronto quando** {subject}:", f"{items}."])
