"""The cells that the collection itself put in a lesson."""

import functools
import re

from grader.classroom.reading.notebook import read_notebook
from grader.engine.collection import Collection
from grader.notebooks.answers import answered_id

_MODEL = re.compile(r"\b(conectar|roteiro|langchain\.agents|langchain_openai|langgraph)\b")


@functools.cache
def given_code(collection: Collection, number: str) -> list[str]:
    return read_notebook(collection.solved(number)).code


def demonstrations(collection: Collection, number: str) -> list[str]:
    """All of its code but the answers."""
    return [source for source in given_code(collection, number) if not answered_id(source)]


@functools.cache
def uses_a_model(collection: Collection, number: str) -> bool:
    # A teacher's checks may import one, and an exam's many papers should load it only once.
    return not collection.public or any(map(_MODEL.search, given_code(collection, number)))
