"""Grading a source against a variant, with the visible and the hidden values."""

import functools
import importlib
from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.runner import grade
from grader.notebooks.answers import Solution
from tests.answers import define


@dataclass
class Sample:
    """A right answer to one variant, and edits of it, as in `card`, that keep it right or not."""

    # The seed, or words that lead to the variant, as in `first`.
    variant: int | Sequence[str]
    # Typed below the starter, with `NOME` for the variant's id. Without it, the family's answer.
    source: str = ""
    right: Sequence[tuple[str, ...]] = ()
    # Each ends in words that the card must say.
    wrong: Sequence[tuple[str, ...]] = ()


def own_tests(family):
    return importlib.import_module(f"tests.course.familias.test_{family.id}")


@functools.cache
def variant_of(family, seed):
    """Writing a variant runs its answer, and many tests ask for the same seeds."""
    return family.variant(seed)


def graded(variant, source, to_beat=-1):
    reference = Solution(variant.id, variant.statement, variant.answer).defined
    return grade(variant.exercise(), define(variant.id, source), reference, to_beat)


def passes(variant, source):
    """Stops at the first failure."""
    try:
        define(variant.id, source)
    except Exception:
        return False
    status = graded(variant, source, to_beat=0.999).status
    assert status != "erro_do_corretor"
    return status == "correto"


def first(family, *words):
    """The first variant whose statement or answer has all these words."""
    variants = (variant_of(family, seed) for seed in range(2000))
    return next(v for v in variants if all(each in v.statement + v.answer for each in words))


def card(variant, *edits, source=""):
    """The card of the answer with the replacements `old, new, old, new...`; empty if it passes."""
    opening = variant.starter if source else ""
    source = source.replace("NOME", variant.id) or variant.answer
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, f"{old!r} is not in\n{source}"
        source = source.replace(old, new)
    result = graded(variant, opening + source)
    assert result.status in ("correto", "incorreto"), result
    return "" if result.status == "correto" else "\n".join(result.mensagens)
