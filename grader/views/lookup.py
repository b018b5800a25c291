"""What an id means in the open notebook: its own declarations first, and then the course's."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from grader.course import COURSE
from grader.engine import runner
from grader.engine.collection import Item
from grader.engine.declared import in_notebook
from grader.engine.exercise import Exercise
from grader.engine.lesson import Question
from grader.engine.result import Result
from grader.errors import CourseError
from grader.notebooks.answers import Solution
from grader.notebooks.handout import handouts_run
from grader.progress import store
from grader.progress.marks import Marks


@dataclass(frozen=True)
class Found:
    exercise: Exercise
    # Its `source` is empty where the answer was not handed out.
    solution: Callable[[], Solution]
    # Keeps the mark of an attempt, and returns a warning for the card, if there is one.
    keep: Callable[[float], str] = lambda _: ""
    # Without it, a check that breaks is the answer's fault: the checks were proved beforehand.
    reference: Callable[[], object] | None = None
    # Called when `solucao` shows the answer.
    revealed: Callable[[], None] = lambda: None
    # The number of its lesson, if it is the course's.
    lesson: str = ""

    def grade(self, answer: object) -> Result:
        result = runner.grade(self.exercise, answer, self.reference)
        if self.lesson and not result:
            _refuse_if_unfair(self.lesson)
        return result


def _refuse_if_unfair(lesson: str) -> None:
    from grader.course.obstacles import outdated, uninstalled

    latest = {each.lesson: each for each in handouts_run()}.get(lesson)
    if reason := outdated(lesson, latest):
        raise CourseError(f"Não dou nota: {reason} Abra a aula de hoje e refaça lá os exercícios.")
    if reason := uninstalled([lesson]):
        raise CourseError(f"Não dou nota: {reason} e reinicie o kernel.")


# Exercises made for this notebook as it runs, with their own way of keeping marks.
_added: dict[str, Found] = {}


def add(found: Found) -> None:
    """Of two with one id, declared or added, the later stands."""
    in_notebook().exercises[found.exercise.id] = found.exercise
    _added[found.exercise.id] = found


def find_exercise(exercise_id: str) -> Found:
    own = in_notebook()
    # A practice exercise is made again from its name, which ends in a number.
    if isinstance(exercise_id, str) and exercise_id[-4:].isdecimal():
        from grader.views.practice import recall

        if exercise_id not in own.exercises:
            recall(exercise_id)
    exercise, is_own = _find(exercise_id, own.exercises, COURSE.find_exercise)
    if not is_own:
        return _of_the_course(exercise)
    if (added := _added.get(exercise_id)) and added.exercise is exercise:
        return added
    untold = Solution(exercise_id, exercise.title, "")
    return Found(exercise, lambda: own.solutions.get(exercise_id, untold))


def find_question(question_id: str) -> tuple[Question, bool]:
    """With whether it is the notebook's own."""
    return _find(question_id, in_notebook().questions, COURSE.find_question)


def _of_the_course(exercise: Exercise) -> Found:
    def solution() -> Solution:
        return COURSE.solution(exercise.id)

    lesson = COURSE.find_exercise(exercise.id)[0].number

    def keep(mark: float) -> str:
        store.current().add(Marks(exercicios={exercise.id: mark}))
        return store.current().warning()

    return Found(exercise, solution, keep, lambda: solution().defined(), lesson=lesson)


def _find(
    wanted: object, own: Mapping[str, Item], in_course: Callable[[object], tuple[Any, Item]]
) -> tuple[Item, bool]:
    if not isinstance(wanted, str):
        return in_course(wanted)[1], False
    if wanted in own:
        return own[wanted], True
    undeclared = CourseError(
        f'"{wanted[:100]}" ainda não foi declarado. Rode antes a célula `# corretor` dele, que '
        "pode estar recolhida, ou rode o notebook desde o início."
    )
    # The course may have an exercise of this name, which is not the one that was asked for.
    if any(each.own and wanted in each.exercises for each in handouts_run()):
        raise undeclared
    try:
        return in_course(wanted)[1], False
    except CourseError:
        if close := difflib.get_close_matches(wanted, own, n=1, cutoff=0.8):
            message = f'Não conheço "{wanted[:100]}". Você quis dizer "{close[0]}"?'
            raise CourseError(message) from None
        if any(each.own for each in handouts_run()):
            raise undeclared from None
        raise
