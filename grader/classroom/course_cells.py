"""The cells that the course itself put in a lesson."""

import functools
import re

from grader.classroom.reading.notebook import read_notebook
from grader.notebooks.answers import answered_id, solutions_in
from grader.notebooks.files import notebook_path

_MODEL = re.compile(r"\b(conectar|roteiro|langchain\.agents|langchain_openai|langgraph)\b")


@functools.cache
def course_cells(lesson: str) -> list[str]:
    """All of its code but the answers."""
    notebook = read_notebook(notebook_path("solutions", lesson).read_bytes())
    return [source for source in notebook.code if not answered_id(source)]


@functools.cache
def uses_a_model(lesson: str) -> bool:
    sources = [
        *course_cells(lesson),
        *(answer.source for answer in solutions_in(notebook_path("solutions", lesson)).values()),
    ]
    return any(map(_MODEL.search, sources))
