"""A lesson as a page: its text, its demonstrations with their real outputs, and its starters."""

import re
from collections.abc import Iterator

import nbformat
from bs4 import BeautifulSoup
from markupsafe import Markup
from nbformat import NotebookNode

from grader.authoring.setup_cell import SETUP_ID
from grader.course import COURSE
from grader.engine.lesson import Lesson
from grader.notebooks.answers import answer_cell, answered_id
from grader.notebooks.files import notebook_path
from website import parts

_QUIZ = re.compile(r"""quiz\(["'](\w+)["']\)""")
# What is only about the learner's own copy of the notebook.
_PAPERWORK = ("NOME = ", "## Como entregar")
_PERSONAL = re.compile(r"\b(bancada|progresso|solucao|escolher_modelo)\(")


def lesson_page(lesson: Lesson, colab_url: str, download_url: str) -> str:
    title, *cells = nbformat.read(notebook_path("solutions", lesson.number), as_version=4).cells
    heading, *opening = (p for p in title.source.split("\n\n") if not p.startswith("[!["))
    blocks = [heading, parts.part("open_in_colab", colab_url, download_url), *opening]
    for cell in cells:
        if cell.id != SETUP_ID and not cell.source.startswith(_PAPERWORK):
            blocks += _blocks(cell, lesson)
    return "\n\n".join(blocks)


def _blocks(cell: NotebookNode, lesson: Lesson) -> Iterator[str]:
    starters = {exercise.id: exercise.starter for exercise in lesson.exercises}
    if cell.cell_type != "code":
        yield cell.source
    elif asked := _QUIZ.fullmatch(cell.source):
        yield parts.quiz(COURSE.find_question(asked[1])[1])
    elif cell.source.endswith("ciclo()"):
        yield parts.cycle()
    elif name := answered_id(cell.source):
        yield parts.fenced("python", answer_cell(name, starters[name]))
        yield parts.part("in_the_notebook", "Sua vez: resolva no notebook, que corrige na hora.")
    else:
        yield parts.fenced("python", cell.source)
        uses_an_answer = starters.keys() & re.findall(r"""(?<!["'\w])\w+""", cell.source)
        if cell.outputs and _PERSONAL.search(cell.source):
            yield parts.part("in_the_notebook", "O que aparece aqui é seu: rode no notebook.")
        elif shown := [each for each in map(_output, cell.outputs) if each]:
            yield parts.part("outputs", shown, bool(uses_an_answer))


def _output(output: NotebookNode) -> Markup:
    data = output.get("data", {})
    if "text/html" in data:
        return _without_buttons(data["text/html"])
    if "image/png" in data:
        image = Markup('<img alt="A figura que o código acima desenha" src="{}">')
        return image.format(f"data:image/png;base64,{data['image/png'].strip()}")
    text = output.get("text") or data.get("text/plain", "")
    return Markup("<pre>{}</pre>").format(text.rstrip()) if text.strip() else Markup()


def _without_buttons(html: str) -> Markup:
    """A widget's stored version ends by saying to run the cell again."""
    fallback = BeautifulSoup(html, "html.parser").select_one(".grader-fallback")
    return Markup("".join(map(str, fallback.contents[:-1])) if fallback else html)
