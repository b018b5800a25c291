"""What `verificar` does around the grading itself."""

import os

from grader.course.catalog import grade
from grader.views.card import Card

# nbval sees only exceptions and changed outputs, so its runs name the status that they expect.
EXPECTED_STATUS = "GRADER_ESPERADO"


def check(exercise_id: str, answer: object) -> Card:
    card = Card.of(grade(exercise_id, answer))
    expected = os.environ.get(EXPECTED_STATUS)
    if expected and card.status != expected:
        raise AssertionError(f"Esperava o status {expected}.\n{card}")
    return card
