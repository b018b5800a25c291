"""The cells that the collection itself put in a lesson."""

import functools
import re
from pathlib import Path

from grader.classroom.reading.notebook import read_notebook
from grader.notebooks.answers import answered_id

_MODEL = re.compile(r"\b(conectar|roteiro|langchain\.agents|langchain_openai|langgraph)\b")


@functools.cache
def _code(solved: Path) -> list[str]:
    return read_notebook(solved.read_bytes()).code


def demonstrations(solved: Path) -> list[str]:
    """All of its code but the answers."""
    return [source for source in _code(solved) if not answered_id(source)]


@functools.cache
def uses_a_model(solved: Path) -> bool:
    return any(map(_MODEL.search, _code(solved)))
