"""Answers written from a statement, with the variant's own name put in."""

from tests.course.familias.grading import card


def card_of(variant, source, *edits):
    """The card of `source`, which defines `NOME`, after the edits; empty if it passes."""
    return card(variant, variant.answer, source.replace("NOME", variant.id), *edits)
