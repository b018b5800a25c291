from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.reading.students import Student
from grader.classroom.term.activities import Assessment
from grader.classroom.term.overview import falling_behind
from grader.classroom.term.policy import ActivityPolicy
from grader.classroom.term.standing import Mark, Standing
from grader.course import COURSE


def standing(lessons, exams=(), drop=0):
    """From pairs of a grade, or a state, and a weight."""
    marks = {}
    for at, (grade, weight) in enumerate([*lessons, *exams]):
        lesson = f"{at:02}" if at < len(lessons) else None
        activity = Assessment(f"{at:02}", ActivityPolicy(weight=weight), COURSE, lesson, [], None)
        share = 0 if grade == "sem_entrega" else None
        marks[activity] = (
            Mark(grade, share) if isinstance(grade, str) else Mark("corrigida", grade / 10)
        )
    return Standing(Student("Ana"), marks, drop)


@pytest.mark.parametrize(
    ("lessons", "exams", "drop", "mean"),
    [
        ([(7.5, 1)], [(0, 3)], 1, 1.88),
        ([(7.5, 1), (4, 1)], [(0, 3)], 1, 1.88),
        ([(5.99, 1), (6, 1)], [], 0, 6),
        ([(2, 1), (2, 3), (10, 1)], [], 1, 6),
        ([(0, 0), (4, 1), (8, 1)], [], 1, 8),
        ([("dispensada", 1), (4, 1), (8, 1)], [], 1, 8),
        ([(1, 1), (2, 1), (3, 1)], [], 9, 3),
        ([("dispensada", 1)], [], 0, None),
        ([("aguardando", 1), (8, 1)], [], 1, None),
    ],
)
def test_the_mean(lessons, exams, drop, mean):
    assert standing(lessons, exams, drop).mean == mean


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 1000), st.integers(1, 50)), min_size=1))
def test_the_mean_is_the_exact_one_rounded_half_up(pairs):
    exact = Fraction(sum(g * w for g, w in pairs), sum(w for _, w in pairs))
    found = standing([(g / 100, w / 10) for g, w in pairs]).mean
    assert found == int(exact + Fraction(1, 2)) / 100


@pytest.mark.parametrize(
    ("grades", "signs"),
    [
        ([10, 10, "sem_entrega", 10], []),
        ([5, 6], ["Média abaixo de 6"]),
        ([10, 10, 10, 5, 4], ["Caiu de 10,00 para 4,50 nas duas últimas aulas"]),
        ([10, 10, 10, 10, "sem_entrega", "sem_entrega"], ["Não entregou 04, 05"]),
    ],
)
def test_signs_of_falling_behind(grades, signs):
    behind = falling_behind([standing([(each, 1) for each in grades])])
    assert [sign for _, found in behind for sign in found] == signs


def test_skipping_what_weighs_nothing_is_no_sign():
    skipped = [("sem_entrega", 0)] * 2
    assert not falling_behind([standing([*skipped, (10, 1)]), standing([(10, 1), (0, 0), (0, 0)])])
