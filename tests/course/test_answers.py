"""Every exercise against its table, its mutants and its starter. One lesson: `-k aula02`."""

import ast

import pytest

from grader.course import COURSE
from grader.engine.runner import grade
from tests.answers import define, graded, tables
from tests.answers.advice import already_followed
from tests.answers.mutants import idle_answers, mutants


@pytest.fixture(params=COURSE.lesson_numbers(), ids=lambda number: f"aula{number}")
def number(request):
    return request.param


def test_each_exercise_has_a_table(number):
    assert [table.id for table in tables(number)] == [e.id for e in COURSE.lesson(number).exercises]
    assert all(len(table.right) >= 3 and len(table.wrong) >= 4 for table in tables(number))
    assert [table.id for table in tables(number) if len(table.unforeseen) < 2] == []


def test_right_answers_pass(number):
    rejected = [
        f"{table.id}, {style}: {result}"
        for table in tables(number)
        for style, source in table.right.items()
        if (result := graded(table.id, source)).status != "correto" or result.nota != 1
    ]
    assert not rejected, "\n".join(rejected)


def test_wrong_answers_fail_with_their_cause(number):
    faults = []
    for table in tables(number):
        for mistake, (source, words) in (table.wrong | table.unforeseen).items():
            result = graded(table.id, source)
            said = "\n".join(result.mensagens)
            causes = [each.causa for each in result.criterios if each.causa]
            name = f"{table.id}, {mistake}"
            if result.status != "incorreto" or result.nota >= 1 or words not in said:
                faults.append(f"{name}: {result.status}, no {words!r} in {said!r}")
            elif mistake in table.unforeseen and (given := [c for c in causes if c in said]):
                faults.append(f"{name}: guessed {given[0]!r}")
            faults += [f"{name}: already does {c!r}" for c in causes if already_followed(c, source)]
    assert not faults, "\n".join(faults)


def graded_while_above(mark, exercise_id, answer):
    """Stops once the answer can no longer beat that mark."""
    exercise, solution = COURSE.find_exercise(exercise_id)[1], COURSE.solution(exercise_id)
    return grade(exercise, answer, solution.defined, to_beat=mark)


def test_an_answer_that_does_nothing_earns_nothing(number):
    paid = [
        f"{table.id}, {label}: {[c.texto for c in result.criterios if c.atendido]}"
        for table in tables(number)
        for label, source in idle_answers(table.id, COURSE.solution(table.id).source)
        if (result := graded_while_above(0, table.id, define(table.id, source))).nota
    ]
    assert not paid, "\n".join(paid)


def survives(exercise_id, source):
    try:
        answer = define(exercise_id, source)
    except Exception:
        return False
    status = graded_while_above(0.999, exercise_id, answer).status
    assert status != "erro_do_corretor"
    return status == "correto"


def test_only_harmless_mutants_survive(number):
    survivors = {
        table.id: {
            label
            for label, source in mutants(COURSE.solution(table.id).source)
            if survives(table.id, source)
        }
        for table in tables(number)
    }
    assert survivors == {table.id: set(table.harmless) for table in tables(number)}


def test_checking_twice_gives_the_same_result(number):
    for table in tables(number):
        for source in (COURSE.solution(table.id).source, next(iter(table.wrong.values()))[0]):
            answer = define(table.id, source)
            assert COURSE.grade(table.id, answer) == COURSE.grade(table.id, answer)


def test_a_starter_is_pending_in_any_layout(number):
    for exercise in COURSE.lesson(number).exercises:
        relaid = "# um comentário\n\n" + ast.unparse(ast.parse(exercise.starter))
        for source in (exercise.starter, relaid):
            result = graded(exercise.id, source)
            assert (exercise.id, result.status, result.nota) == (exercise.id, "pendente", 0)


@pytest.mark.parametrize("thing", [None, 42, "texto", [], {}, object(), print, lambda *_: object()])
def test_the_wrong_kind_of_thing_is_the_learners_mistake(number, thing):
    for exercise in COURSE.lesson(number).exercises:
        result = COURSE.grade(exercise.id, thing)
        assert result.status in ("incorreto", "pendente"), result
        assert result.mensagens
