"""The teacher's report and the students' feedback pages: single files, with no scripts."""

import functools
import re
from collections.abc import Sequence

import jinja2
from markupsafe import Markup

from grader.classroom.reading.students import comparable
from grader.classroom.records import Classroom, Submission
from grader.classroom.reports.summary import summarise
from grader.classroom.reports.tables import decimal, not_graded
from grader.course import COURSE
from grader.engine.result import Result
from grader.views.card import Card
from grader.views.html import prose

FOLDER = "devolutivas"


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
    environment.filters.update(decimal=decimal, prose=prose, card=_card)
    return environment


def _card(result: Result) -> Markup:
    return Markup(Card.of(result)._repr_html_())


def page_names(submissions: Sequence[Submission]) -> list[str]:
    """Safe and distinct on any file system, whatever the students are called."""
    names: dict[str, None] = {}
    for each in submissions:
        words = re.findall(r"[a-z0-9]+", comparable(each.student.name))
        stem = "-".join(["aula", each.lesson or "xx", *words, each.student.number])[:80].strip("-")
        name, copy = stem, 1
        while name in names:
            copy += 1
            name = f"{stem}_{copy}"
        names[name] = None
    return [f"{FOLDER}/{name}.html" for name in names]


def feedback(submission: Submission) -> bytes:
    lesson = COURSE.lesson(submission.lesson) if submission.lesson else None
    template = _templates().get_template("feedback.html")
    return template.render(submission=submission, lesson=lesson).encode()


def report(classroom: Classroom, pages: Sequence[str], sheet_notices: Sequence[str]) -> bytes:
    template = _templates().get_template("report.html")
    return template.render(
        lessons=summarise(classroom.submissions),
        rows=list(zip(classroom.submissions, pages, strict=True)),
        skipped=not_graded(classroom),
        unfinished=len(classroom.unfinished),
        sheet_notices=sheet_notices,
    ).encode()
