"""Criteria share a run within one grading, and never beyond it."""

from grader.checking import Check, Exercise, Mistake, call, on_one_run
from grader.engine.runner import grade


def at_least(least):
    def run(outcome):
        if outcome["value"] < least:
            raise Mistake("Pouco.")

    return Check(f"Dá {least}", run)


def marks_and_runs(*values):
    """Grades one answer, which gives each of the values in its turn."""
    checks = on_one_run(lambda answer: {"value": call(answer)}, *map(at_least, (1, 3, 2)))
    exercise, runs = Exercise("f", "", "f = 0", checks), []

    def answer():
        runs.append(value)
        return value

    marks = []
    for value in values:  # noqa: B007
        marks.append([each.atendido for each in grade(exercise, answer, object).criterios])
    return marks, runs


def test_a_right_answer_runs_once_in_each_grading():
    assert marks_and_runs(3, 4) == ([[True] * 3] * 2, [3, 4])


def test_no_verdict_comes_from_an_earlier_grading():
    marks, _ = marks_and_runs(3, 2, 0, 3)
    assert marks == [[True] * 3, [True, False, True], [False] * 3, [True] * 3]
