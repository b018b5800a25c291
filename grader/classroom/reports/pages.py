"""The teacher's report and the students' feedback pages: single files, with no scripts."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import jinja2

from grader.classroom.reading.names import comparable
from grader.classroom.records import Classroom, Submission
from grader.classroom.reports.summary import NEEDS_HELP_BELOW, LessonSummary, titles, unmet
from grader.classroom.reports.tables import decimal, number, percent
from grader.engine.collection import Collection
from grader.engine.result import Criterion, Result
from grader.views.html import prose

FOLDER = "devolutivas"


@dataclass(frozen=True)
class _Score:
    """An exercise in points of the grade."""

    result: Result
    worth: float

    @property
    def earned(self) -> float:
        return self.worth * self.result.nota

    @property
    def losses(self) -> list[tuple[float, Criterion]]:
        """The points of each criterion that earned none."""
        missed = unmet(self.result) + [each for each in self.result.criterios if each.em_espera]
        # In whole hundredths, so that they add up to what the page shows.
        lost = round(100 * (round(self.worth, 2) - round(self.earned, 2)))
        return [((lost + at) // len(missed) / 100, c) for at, c in enumerate(missed)]

    @property
    def remarks(self) -> list[str]:
        said = "\n".join(criterion.falha for _, criterion in self.losses)
        return [message for message in self.result.mensagens if message not in said]


@functools.cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        decimal=decimal, number=number, percent=percent, heading=_heading, prose=prose
    )
    return environment


def _heading(number: str, title: str = "") -> str:
    """A teacher's own activity has a name, where a lesson has a number."""
    name = f"Aula {number}" if number.isdecimal() else number
    return f"{name} · {title}" if title not in ("", number) else name


def page_names(submissions: Sequence[Submission], taken: Iterable[str] = ()) -> list[str]:
    """Safe and distinct on any file system, whatever the students are called."""
    names, used, copies = [], set(taken), Counter[str]()
    for each in submissions:
        words = re.findall(r"[a-z0-9]+", " ".join(["aula", each.lesson or "xx"]).lower())
        words += re.findall(r"[a-z0-9]+", comparable(each.student.name))
        stem = "-".join([*words, each.student.number])[:80].strip("-")
        name = f"{FOLDER}/{stem}.html"
        while name in used:
            copies[stem] += 1
            name = f"{FOLDER}/{stem}_{copies[stem] + 1}.html"
        used.add(name)
        names.append(name)
    return names


def feedback(submission: Submission, counting: Submission | None, collection: Collection) -> bytes:
    """`counting` is the student's submission whose grade stands, which may be this one."""
    title, exercise_titles = titles(collection, submission.lesson)
    marks = submission.marks
    scores = {
        name: _Score(result, 10 / len(marks) if name in marks else 0)
        for name, result in submission.results.items()
    }
    return render(
        "feedback.html",
        submission=submission,
        counting=counting,
        title=title,
        titles=exercise_titles,
        scores=scores if submission.grade is not None else {},
    )


def report(
    classroom: Classroom,
    page_of: Mapping[int, str],
    lessons: Sequence[LessonSummary],
    remarks: Sequence[str],
) -> bytes:
    """`page_of` goes by a submission's `id`. `remarks` are about this run as a whole."""
    names = functools.cache(classroom.names)
    return render(
        "report.html",
        classroom=classroom,
        lessons=lessons,
        page=lambda submission: page_of[id(submission)],
        called=lambda each: names(each.lesson).get(each.student.key, each.student.name),
        remarks=remarks,
        help_below=NEEDS_HELP_BELOW,
    )


def render(template: str, **values: object) -> bytes:
    return _templates().get_template(template).render(values).encode()
