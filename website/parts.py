"""The HTML parts of a page. The quiz and the cycle show what the notebook's widgets show."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import jinja2

from grader.engine.lesson import Question
from grader.views import cycle as cycle_view
from grader.views import quiz_text
from grader.views.html import prose

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=jinja2.select_autoescape(),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.filters["prose"] = prose


def fenced(language: str, text: str) -> str:
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text}\n{fence}"


def part(macro: str, *arguments: object) -> str:
    """A macro of templates/parts.html, as a block of a Markdown page."""
    macros = TEMPLATES.get_template("parts.html").module
    return fenced("{raw} html", getattr(macros, macro)(*arguments).strip())


def quiz(question: Question) -> str:
    # Every possible reply's feedback goes in the page, so the script only has to look one up.
    feedback = {
        " ".join(map(str, chosen)): quiz_text.feedback_on(question, set(chosen)).html
        for chosen in _possible_replies(question)
    }
    static = quiz_text.without_widgets(question, None).html
    return part("quiz", question, quiz_text.instruction(question), feedback, static)


def _possible_replies(question: Question) -> Iterator[tuple[int, ...]]:
    positions = range(len(question.options))
    for size in range(len(positions) + 1 if question.multiple else 2):
        yield from combinations(positions, size)


def cycle() -> str:
    frames = [cycle_view.frame(number) for number, _ in enumerate(cycle_view.STEPS, 1)]
    return part("cycle", cycle_view.STEPS, frames, cycle_view.without_widgets().html)
