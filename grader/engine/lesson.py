"""What a lesson declares: its exercises and its quiz questions."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.declared import declared_by_caller
from grader.engine.exercise import Exercise
from grader.errors import CourseError


@dataclass(frozen=True)
class Option:
    text: str
    explanation: str
    correct: bool


def right(text: str, explanation: str) -> Option:
    return Option(text, explanation, correct=True)


def wrong(text: str, explanation: str) -> Option:
    return Option(text, explanation, correct=False)


class Question:
    """More than one right option makes it multiple choice."""

    def __init__(self, id: str, prompt: str, *options: Option) -> None:
        if not all(isinstance(each, Option) for each in options) or not any(
            each.correct for each in options
        ):
            raise CourseError(
                f"Depois do enunciado, a pergunta `{id}` leva opções `right(texto, porquê)` e "
                "`wrong(texto, porquê)`, com pelo menos uma certa."
            )
        self.id = id
        self.prompt = prompt
        self.options = random.Random(id).sample(options, len(options))
        self.multiple = len(self.right_positions) > 1
        declared_by_caller().questions[id] = self

    def _ipython_display_(self) -> None:
        """A cell that ends in a declaration shows nothing."""

    @property
    def right_positions(self) -> set[int]:
        return {at for at, option in enumerate(self.options) if option.correct}


@dataclass(frozen=True)
class Lesson:
    number: str
    title: str
    exercises: Sequence[Exercise]
    questions: Sequence[Question]

    def __post_init__(self) -> None:
        # The right options are dealt evenly over the positions, in an order that shows no pattern.
        single = [question for question in self.questions if not question.multiple]
        random.Random(self.number).shuffle(single)
        for turn, question in enumerate(single, int(self.number) if self.number.isdecimal() else 0):
            option = question.options.pop(*question.right_positions)
            question.options.insert(turn % (len(question.options) + 1), option)
