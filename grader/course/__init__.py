"""The built-in course: each `aulaNN` package declares a `LESSON`."""

import functools
import importlib
import pkgutil
from pathlib import Path

from grader.engine.collection import Collection
from grader.engine.lesson import Lesson
from grader.notebooks.files import notebook_path


@functools.cache
def _numbers() -> list[str]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return sorted(name.removeprefix("aula") for name in names if name.startswith("aula"))


def lesson(package: str, title: str, exercise_ids: list[str]) -> Lesson:
    """Each exercise is the `EXERCISE` of the file that is named by its id."""
    exercises = [importlib.import_module(f"{package}.{name}").EXERCISE for name in exercise_ids]
    questions = importlib.import_module(f"{package}.questions").QUESTIONS
    return Lesson(package[-2:], title, exercises, questions)


class Course(Collection):
    __slots__ = ()

    def lesson_numbers(self) -> list[str]:
        return _numbers()

    def notebook(self, number: str) -> Path:
        return notebook_path("solutions", number)

    def _load(self, number: str) -> Lesson:
        found: Lesson = importlib.import_module(f"{__name__}.aula{number}").LESSON
        return found


COURSE = Course()
