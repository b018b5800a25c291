"""What the term says as a whole: who is falling behind, and what to teach again."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from grader.classroom.reports.summary import NEEDS_HELP_BELOW, ExerciseSummary, LessonSummary
from grader.classroom.reports.tables import decimal
from grader.classroom.term.activities import Assessment
from grader.classroom.term.standing import Standing

# An exercise on which those who handed it in made less than this share is worth going over.
RETEACH_BELOW = 0.7
_MOST_TOPICS = 10
_RECENT = 2
_STEEP_FALL = 3


@dataclass(frozen=True)
class WeakSpot:
    activity: Assessment
    exercise: ExerciseSummary
    varies: bool


def to_reteach(summaries: Sequence[tuple[Assessment, Sequence[LessonSummary]]]) -> list[WeakSpot]:
    topics = [
        WeakSpot(activity, exercise, lesson.varies)
        for activity, lessons in summaries
        for lesson in lessons
        for exercise in lesson.exercises
        if exercise.share < RETEACH_BELOW
    ]
    return sorted(topics, key=lambda each: each.exercise.share)[:_MOST_TOPICS]


def falling_behind(standings: Sequence[Standing]) -> list[tuple[Standing, list[str]]]:
    """With the signs of it, the lowest mean first."""
    behind = [(each, signs) for each in standings if (signs := _signs(each))]
    return sorted(behind, key=lambda pair: pair[0].mean_so_far or 0)


def _signs(standing: Standing) -> list[str]:
    signs, mean = [], standing.mean_so_far
    if mean is not None and mean < NEEDS_HELP_BELOW:
        signs.append(f"Média abaixo de {NEEDS_HELP_BELOW}")
    missed = [each for each in standing.having("sem_entrega") if each.rule.weight]
    # Only the lessons have a known order.
    marks = {a: m for a, m in standing.marks.items() if a.lesson and a.rule.weight}
    lessons = {a: m.grade for a, m in marks.items() if m.grade is not None}
    grades = list(lessons.values())
    if len(grades) > _RECENT and not set(list(lessons)[-_RECENT:]) <= set(missed):
        before, lately = fmean(grades[:-_RECENT]), fmean(grades[-_RECENT:])
        if before - lately >= _STEEP_FALL and max(grades[-_RECENT:]) < NEEDS_HELP_BELOW:
            signs.append(f"Caiu de {decimal(before)} para {decimal(lately)} nas duas últimas aulas")
    if len(missed) > 1 or (missed and signs):
        signs.append(f"Não entregou {', '.join(each.name for each in missed)}")
    return signs
