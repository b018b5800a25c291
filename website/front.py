"""The front page, and with it the site's menu."""

import contextlib
import re

from grader.course import COURSE
from grader.model.connect import connect
from grader.notebooks.files import notebook_path
from website import parts

_SECOND_TRACK = "14"
_FACTORS = (234, 987)
_MANUAL_ROW = re.compile(r"^\| ([^|]+) \|(.*\]\(docs/.*)\|$", re.MULTILINE)


def front_page(readme: str) -> str:
    """The manual's part of the menu is the README's table of documentation."""
    lessons = [
        (lesson, f"aulas/{notebook_path('solutions', lesson.number).stem}")
        for lesson in COURSE.lessons()
    ]
    tracks = {
        "Da primeira ferramenta ao agente": [e for e in lessons if e[0].number < _SECOND_TRACK],
        "Do agente à produção": [e for e in lessons if e[0].number >= _SECOND_TRACK],
    }
    manual = {
        reader: re.findall(r"\[([^\]]+)\]\(([\w/]+)\.md\)", links)
        for reader, links in _MANUAL_ROW.findall(readme.partition("## Documentação")[2])
    }
    question = f"Quanto é {_FACTORS[0]} × {_FACTORS[1]}?"
    with contextlib.redirect_stdout(None):
        reply = connect("gravado", exact=True).llm().invoke(question).text
    return parts.TEMPLATES.get_template("index.md").render(
        hero=parts.part("hero", question, reply, _FACTORS[0] * _FACTORS[1], lessons[0][1]),
        cycle=parts.cycle(),
        quiz=parts.quiz(COURSE.lesson("01").questions[0]),
        lessons=len(lessons),
        exercises=sum(len(lesson.exercises) for lesson, _ in lessons),
        tracks=tracks,
        manual=manual,
    )
