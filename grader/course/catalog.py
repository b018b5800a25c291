"""Finding lessons, exercises and questions, and grading an answer by its id."""

import difflib
import functools
import importlib
import pkgutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from grader.checking import runner
from grader.checking.exercise import Exercise
from grader.checking.result import Result
from grader.course.lesson import Lesson, Question
from grader.errors import CourseError
from grader.notebooks.answers import Answer, answers, published

Item = TypeVar("Item", Exercise, Question)


@functools.cache
def lesson_numbers() -> list[str]:
    names = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    return sorted(name.removeprefix("aula") for name in names if name.startswith("aula"))


@functools.cache
def lesson(number: str) -> Lesson:
    number = number.zfill(2)
    if number not in lesson_numbers():
        raise CourseError(
            f"Não existe a aula {number}. As aulas são {', '.join(lesson_numbers())}."
        )
    found: Lesson = importlib.import_module(f"grader.course.aula{number}").LESSON
    return found


def lessons() -> Iterator[Lesson]:
    return map(lesson, lesson_numbers())


def find_exercise(exercise_id: object) -> tuple[Lesson, Exercise]:
    return _find(exercise_id, "o exercício", lambda each: each.exercises)


def find_question(question_id: object) -> tuple[Lesson, Question]:
    return _find(question_id, "a pergunta", lambda each: each.questions)


def _find(
    wanted: object, noun: str, items: Callable[[Lesson], Sequence[Item]]
) -> tuple[Lesson, Item]:
    if not isinstance(wanted, str):
        raise CourseError(f"O primeiro argumento é o nome d{noun}, entre aspas.")
    known = []
    for each in lessons():
        for item in items(each):
            if item.id == wanted:
                return each, item
            known.append(item.id)
    close = difflib.get_close_matches(wanted[:100].lower(), known, n=1, cutoff=0.5)
    remedy = f'Você quis dizer "{close[0]}"?' if close else "Copie o nome que está na aula."
    raise CourseError(f'Não conheço {noun} "{wanted[:100]}". {remedy}')


def published_answer(exercise_id: str) -> Answer:
    return answers(find_exercise(exercise_id)[0].number)[exercise_id]


def grade(exercise_id: str, answer: object) -> Result:
    """The one way to a result, for the notebook and for the class report."""
    its_lesson, exercise = find_exercise(exercise_id)
    return runner.grade(exercise, answer, lambda: published(its_lesson.number, exercise_id))
