"""Grading a source against a variant, with the visible and the hidden values."""

from dataclasses import replace

from grader.engine.runner import grade
from grader.notebooks.answers import Solution
from tests.answers import define


def graded(variant, source, exercise=None):
    reference = Solution(variant.id, variant.statement, variant.answer).defined
    return grade(exercise or variant.exercise(), define(variant.id, source), reference)


def passes(variant, source):
    """Stops at the first failure."""
    exercise = variant.exercise()
    checks = [replace(check, required=bool(check.label)) for check in exercise.checks]
    try:
        define(variant.id, source)
    except Exception:
        return False
    status = graded(variant, source, replace(exercise, checks=checks)).status
    assert status != "erro_do_corretor"
    return status == "correto"


def first(family, *words):
    """The first variant whose statement or answer has all these words."""
    variants = map(family.variant, range(2000))
    return next(v for v in variants if all(each in v.statement + v.answer for each in words))


def card(variant, *edits):
    """The card of the answer with the replacements `old, new, old, new...`; empty if it passes."""
    source = variant.answer
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, f"{old!r} is not in\n{source}"
        source = source.replace(old, new)
    result = graded(variant, source)
    assert result.status in ("correto", "incorreto"), result
    return "" if result.status == "correto" else "\n".join(result.mensagens)
