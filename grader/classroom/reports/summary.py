"""What the class's results say about each lesson."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from grader.classroom.reading.likeness import definition
from grader.classroom.records import Submission, best
from grader.course import COURSE
from grader.engine.exercise import Exercise
from grader.engine.lesson import Lesson
from grader.engine.result import Result

_MOST_MISTAKES = 5


@dataclass(frozen=True)
class Mistake:
    title: str
    example: str
    students: list[str]


@dataclass(frozen=True)
class Match:
    code: str
    students: list[str]
    published: bool


@dataclass(frozen=True)
class ExerciseSummary:
    exercise: Exercise
    statuses: Counter[str]
    mistakes: list[Mistake]
    matches: list[Match]


@dataclass(frozen=True)
class LessonSummary:
    lesson: Lesson
    students: int
    mean: float | None
    median: float | None
    # How many grades fall in each of 0 to 1, ..., 9 to 10; the last holds the 10s too.
    histogram: list[int]
    exercises: list[ExerciseSummary]


def summarise(submissions: Sequence[Submission]) -> list[LessonSummary]:
    """Each student counts once a lesson. A name with no LMS number may be two people's."""
    groups: dict[str, dict[object, list[Submission]]] = defaultdict(lambda: defaultdict(list))
    for each in submissions:
        if each.lesson:
            groups[each.lesson][each.student.key if each.student.lms else id(each)].append(each)
    return [
        _lesson(COURSE.lesson(number), [top for own in students.values() if (top := best(own))])
        for number, students in sorted(groups.items())
    ]


def _lesson(lesson: Lesson, submissions: list[Submission]) -> LessonSummary:
    grades = [each.grade for each in submissions if each.grade is not None]
    bins = Counter(min(int(grade), 9) for grade in grades)
    return LessonSummary(
        lesson,
        len(grades),
        fmean(grades) if grades else None,
        median(grades) if grades else None,
        [bins[floor] for floor in range(10)],
        [_exercise(exercise, submissions) for exercise in lesson.exercises],
    )


def _exercise(exercise: Exercise, submissions: list[Submission]) -> ExerciseSummary:
    results = [
        (s.student.name, s.results[exercise.id]) for s in submissions if exercise.id in s.results
    ]
    statuses = Counter[str](result.status for _, result in results)
    return ExerciseSummary(
        exercise, statuses, _mistakes(results), _matches(exercise.id, submissions)
    )


def _mistakes(results: list[tuple[str, Result]]) -> list[Mistake]:
    """By first cause: the criterion and the advice, which do not vary with the value received."""
    groups = defaultdict(list)
    for name, result in results:
        if result.status == "incorreto":
            missed = (f"Falhou em: {c.texto}" for c in result.criterios if not c.atendido)
            message = next(iter(result.mensagens), "")
            cause = next(missed, "Não passou dos pré-requisitos"), message.rpartition("\n")[2]
            groups[cause].append((name, message))
    mistakes = [
        Mistake(title, cases[0][1], [name for name, _ in cases])
        for (title, _), cases in groups.items()
    ]
    return sorted(mistakes, key=lambda each: -len(each.students))[:_MOST_MISTAKES]


def _matches(name: str, submissions: list[Submission]) -> list[Match]:
    solution = definition(name, [COURSE.solution(name).source])
    groups = defaultdict(list)
    for each in submissions:
        if name in each.definitions:
            groups[each.definitions[name].digest].append(each)
    matches = [
        Match(
            group[0].definitions[name].code,
            [each.student.name for each in group],
            solution is not None and digest == solution.digest,
        )
        for digest, group in groups.items()
    ]
    alike = (m for m in matches if m.published or len(m.students) > 1)
    return sorted(alike, key=lambda each: (not each.published, -len(each.students)))
