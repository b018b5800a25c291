"""Tables of right and wrong answers: a module per lesson, each with a `TABLES` list."""

import importlib
from dataclasses import dataclass, field

from grader.course import COURSE
from grader.notebooks.cells import run_source


@dataclass
class Table:
    id: str
    # style -> source
    right: dict[str, str]
    # mistake -> (source, words that the card must say)
    wrong: dict[str, tuple[str, str]]
    # a slip that no check was written for -> (source, words of the evidence); it gets no cause
    unforeseen: dict[str, tuple[str, str]] = field(default_factory=dict)
    # description of a surviving mutant -> why it changes nothing that the statement asks for
    harmless: dict[str, str] = field(default_factory=dict)


def editor(exercise_id):
    """`edit(old, new, old, new, ...)` gives the published answer with those replacements."""

    def edit(*pairs):
        source = COURSE.solution(exercise_id).source
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in source, f"{exercise_id}: {old!r} is not in the published answer"
            source = source.replace(old, new)
        return source

    return edit


def define(exercise_id, source):
    return run_source(source, "resposta")[exercise_id]


def graded(exercise_id, source):
    return COURSE.grade(exercise_id, define(exercise_id, source))


def tables(number):
    return importlib.import_module(f"tests.answers.aula{number}").TABLES


def all_tables():
    return [table for number in COURSE.lesson_numbers() for table in tables(number)]
