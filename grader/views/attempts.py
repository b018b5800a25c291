"""What `verificar` does around the grading itself."""

import os

from grader.errors import Interrupted
from grader.views.card import Card
from grader.views.lookup import find_exercise

# nbval sees only exceptions and changed outputs, so its runs name the status that they expect.
EXPECTED_STATUS = "GRADER_ESPERADO"

# The last answer to each exercise and its result, for the tutor.
latest: dict[str, tuple[object, Card]] = {}


def check(exercise_id: str, answer: object) -> Card:
    found = find_exercise(exercise_id)
    try:
        result = found.grade(answer)
    except KeyboardInterrupt:
        raise Interrupted from None
    expected = os.environ.get(EXPECTED_STATUS)
    if expected and result.status != expected:
        raise AssertionError(f"Esperava o status {expected}.\n{Card.of(result)}")
    warning = found.keep(result.nota) if result.status in ("correto", "incorreto") else ""
    latest[exercise_id] = answer, Card.of(result)
    return Card.of(result, warning)
