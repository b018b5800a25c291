"""What the class's results say about each lesson. Only the submissions that count are counted."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from grader.activities.exam import Exam
from grader.classroom.reading.likeness import definition
from grader.classroom.records import Classroom, Submission
from grader.engine.collection import Collection
from grader.engine.result import Criterion, Result

NEEDS_HELP_BELOW = 6
_Names = Mapping[tuple[str, str], str]


@dataclass(frozen=True)
class Gap:
    """A criterion that students missed, and who saw which explanation, the commonest first."""

    exercise: str
    criterion: str
    explanations: list[tuple[str, list[str]]]

    @property
    def students(self) -> int:
        return sum(len(names) for _, names in self.explanations)


@dataclass(frozen=True)
class SameAnswer:
    code: str
    students: list[str]
    published: bool


@dataclass(frozen=True)
class ExerciseSummary:
    id: str
    title: str
    statuses: Counter[str]
    # Of its points, the share that the students made.
    share: float
    gaps: list[Gap]
    same_answers: list[SameAnswer]


@dataclass(frozen=True)
class LessonSummary:
    number: str
    title: str
    students: int
    mean: float | None
    median: float | None
    # How many grades fall in each of 0 to 1, ..., 9 to 10; the last holds the 10s too.
    histogram: list[int]
    needing_help: list[Submission]
    absent: list[str]
    exercises: list[ExerciseSummary]
    # Whether its answers are published.
    public: bool
    # In an exam, each student has other criteria, so only the questions can be counted.
    varies: bool

    @property
    def gaps(self) -> list[Gap]:
        gaps = [gap for exercise in self.exercises for gap in exercise.gaps]
        return sorted(gaps, key=lambda gap: -gap.students)


def unmet(result: Result) -> list[Criterion]:
    """What a wrong answer got wrong. One that had to be stopped has no criteria."""
    if result.status != "incorreto":
        return []
    missed = [each for each in result.criterios if not each.atendido and not each.em_espera]
    return missed or [Criterion("Sem o detalhe dos critérios", False, "\n".join(result.mensagens))]


def titles(collection: Collection, number: str | None) -> tuple[str, dict[str, str]]:
    """A lesson's and its exercises'. The folder may hold results of a lesson from elsewhere."""
    if not number or number not in collection.lesson_numbers():
        return "", {}
    lesson = collection.lesson(number)
    return lesson.title, {exercise.id: exercise.title for exercise in lesson.exercises}


def summarise(classroom: Classroom, collection: Collection) -> list[LessonSummary]:
    numbers = sorted({each.lesson for each in classroom.submissions if each.lesson})
    return [_lesson(number, classroom, collection) for number in numbers]


def _lesson(number: str, classroom: Classroom, collection: Collection) -> LessonSummary:
    counted = [each for each in classroom.submissions if each.counts and each.lesson == number]
    grades = [each.grade or 0 for each in counted]
    bins = Counter(min(int(grade), 9) for grade in grades)
    title, known = titles(collection, number)
    names = classroom.names(number)
    exercises = [
        ExerciseSummary(
            name,
            known.get(name, ""),
            Counter(each.results[name].status for each in counted if name in each.results),
            fmean([each.marks[name] for each in counted if name in each.marks] or [1]),
            _gaps(name, counted, names),
            _same_answers(
                name, counted, names, collection.solution(name).source if name in known else ""
            ),
        )
        for name in dict.fromkeys(name for each in counted for name in each.results)
    ]
    ranked = sorted(counted, key=lambda each: each.grade or 0)
    return LessonSummary(
        number,
        title,
        len(grades),
        fmean(grades) if grades else None,
        median(grades) if grades else None,
        [bins[floor] for floor in range(10)],
        [each for each in ranked if (each.grade or 0) < NEEDS_HELP_BELOW],
        [names[each.student.key] for each in classroom.absences if each.lesson == number],
        exercises,
        collection.public,
        isinstance(collection, Exam),
    )


def _gaps(exercise: str, submissions: Sequence[Submission], names: _Names) -> list[Gap]:
    seen: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each in submissions:
        if exercise in each.results:
            for criterion in unmet(each.results[exercise]):
                # The other lines quote one student's code, which is not the others'.
                lines = dict.fromkeys([criterion.falha.partition("\n")[0], criterion.causa])
                explanation = " ".join(lines).strip()
                seen[criterion.texto][explanation].append(names[each.student.key])
    gaps = [
        Gap(exercise, criterion, sorted(explanations.items(), key=lambda pair: -len(pair[1])))
        for criterion, explanations in seen.items()
    ]
    return sorted(gaps, key=lambda gap: -gap.students)


def _same_answers(
    name: str, submissions: Sequence[Submission], names: _Names, source: str
) -> list[SameAnswer]:
    solution = definition(name, [source])
    groups = defaultdict(list)
    for each in submissions:
        if name in each.definitions:
            groups[each.definitions[name].digest].append(each)
    alike = [
        SameAnswer(
            own[0].definitions[name].code, [names[each.student.key] for each in own], published
        )
        for digest, own in groups.items()
        # The members of a group share one file.
        if (published := solution is not None and digest == solution.digest)
        or len({each.path for each in own}) > 1
    ]
    return sorted(alike, key=lambda each: (not each.published, -len(each.students)))
