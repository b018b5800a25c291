"""What `verificar` does around the grading itself."""

import os

from grader.course import COURSE
from grader.progress import store
from grader.progress.marks import Marks
from grader.views.card import Card

# nbval sees only exceptions and changed outputs, so its runs name the status that they expect.
EXPECTED_STATUS = "GRADER_ESPERADO"

# The last answer to each exercise and its result, for the tutor.
latest: dict[str, tuple[object, Card]] = {}


def check(exercise_id: str, answer: object) -> Card:
    result = COURSE.grade(exercise_id, answer)
    expected = os.environ.get(EXPECTED_STATUS)
    if expected and result.status != expected:
        raise AssertionError(f"Esperava o status {expected}.\n{Card.of(result)}")
    warning = ""
    if result.status in ("correto", "incorreto"):
        store.current().add(Marks(exercicios={exercise_id: result.nota}))
        warning = store.current().warning()
    latest[exercise_id] = answer, Card.of(result)
    return Card.of(result, warning)
