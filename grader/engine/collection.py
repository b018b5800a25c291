"""A collection of lessons: finding its exercises and questions, and grading an answer by its id."""

import difflib
import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar, TypeVar

from grader.engine import runner
from grader.engine.exercise import Exercise
from grader.engine.lesson import Lesson, Question
from grader.engine.result import Result
from grader.errors import CourseError
from grader.notebooks.answers import Solution, solutions_in
from grader.notebooks.handout import handouts_run

Item = TypeVar("Item", Exercise, Question)
_EXERCISE = "o exercício"


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


class Collection(ABC):
    """It holds no loaded lesson, so it can be pickled and sent to another process."""

    __slots__ = ()
    # Whether its answers are published, as the course's are. A teacher's own are secret.
    public: ClassVar[bool] = True

    @abstractmethod
    def lesson_numbers(self) -> list[str]: ...

    @abstractmethod
    def notebook(self, number: str) -> Path:
        """The lesson's solved notebook, which holds its statements and reference answers."""

    @abstractmethod
    def _load(self, number: str) -> Lesson: ...

    def solved(self, number: str) -> bytes:
        return self.notebook(number).read_bytes()

    def solutions(self, number: str) -> dict[str, Solution]:
        return solutions_in(self.notebook(number))

    def part(self, number: str) -> "Collection":
        """The collection that has this lesson: itself or, in an exam, one student's paper."""
        return self

    def digest(self) -> str:
        """It changes with all that the marks depend on, apart from the installed package."""
        return digest_of([self.solved(each).decode() for each in self.lesson_numbers()])

    def lesson(self, number: str) -> Lesson:
        numbers = self.lesson_numbers()
        if number not in numbers and (number := number.zfill(2)) not in numbers:
            raise CourseError(f"Não existe a aula {number}. As aulas são {', '.join(numbers)}.")
        return self._load(number)

    def lessons(self) -> Iterator[Lesson]:
        return map(self._load, self.lesson_numbers())

    def find_exercise(self, exercise_id: object) -> tuple[Lesson, Exercise]:
        return self._find(exercise_id, _EXERCISE, lambda each: each.exercises)

    def find_question(self, question_id: object) -> tuple[Lesson, Question]:
        return self._find(question_id, "a pergunta", lambda each: each.questions)

    def solution(self, exercise_id: str) -> Solution:
        return self.solutions(self.find_exercise(exercise_id)[0].number)[exercise_id]

    def grade(self, exercise_id: str, answer: object) -> Result:
        """The one way to a result, for the notebook and for the class report."""
        exercise = self.find_exercise(exercise_id)[1]
        return runner.grade(exercise, answer, lambda: self.solution(exercise_id).defined())

    def _find(
        self, wanted: object, noun: str, items: Callable[[Lesson], Sequence[Item]]
    ) -> tuple[Lesson, Item]:
        if not isinstance(wanted, str):
            raise CourseError(f"O primeiro argumento é o nome d{noun}, entre aspas.")
        known = []
        # The open notebook's lesson first: then no other has to be imported.
        open_now = {each.lesson for each in handouts_run()}
        for each in map(self._load, sorted(self.lesson_numbers(), key=lambda n: n not in open_now)):
            for item in items(each):
                if item.id == wanted:
                    return each, item
                known.append(item.id)
        raise CourseError(
            self._of_the_other_kind(wanted) or _unknown(wanted[:100], noun, known, self.public)
        )

    def _of_the_other_kind(self, wanted: str) -> str:
        for each in self.lessons():
            if any(item.id == wanted for item in each.exercises):
                return f'"{wanted}" é um exercício: use `verificar`, `dica` ou `solucao`.'
            if any(item.id == wanted for item in each.questions):
                return f'"{wanted}" é uma pergunta, e não um exercício: rode `quiz("{wanted}")`.'
        return ""


def _unknown(wanted: str, noun: str, known: list[str], updatable: bool) -> str:
    update = (
        "No Colab, use Ambiente de execução → Desconectar e excluir ambiente de execução, e rode a "
        "aula desde o início. No seu computador, baixe o curso de novo, repita a instalação do "
        "README e reinicie o kernel."
    )
    handed_out = {name for each in handouts_run() for name in each.exercises}
    if updatable and wanted in handed_out and noun == _EXERCISE:
        return f'Esta aula é mais nova que o curso instalado, que não tem "{wanted}". {update}'
    close = difflib.get_close_matches(wanted.lower(), known, n=1, cutoff=0.5)
    message = f'Não conheço {noun} "{wanted}". '
    message += f'Você quis dizer "{close[0]}"?' if close else "Copie o nome que está na aula."
    if not updatable or (handed_out and noun == _EXERCISE):
        return message
    return f"{message} Se o nome já veio assim, a aula é mais nova que o curso instalado. {update}"
