"""Reading the answers and the statements out of `solutions/`.

An answer cell is one that ends in `verificar("id", id)`; its statement is the cell above.
"""

import functools
import itertools
import json
import re
from dataclasses import dataclass
from typing import Any

from grader.notebooks.cells import run_source
from grader.notebooks.files import notebook_path

_CLOSING_CALL = re.compile(r'^verificar\("(\w+)", \1\)\s*\Z', re.MULTILINE)


@dataclass(frozen=True)
class Answer:
    statement: str
    source: str


def answered_id(cell_source: str) -> str | None:
    found = _CLOSING_CALL.search(cell_source)
    return found[1] if found else None


def answer_cell(exercise_id: str, source: str) -> str:
    return f'{source.strip()}\n\n\nverificar("{exercise_id}", {exercise_id})'


@functools.cache
def answers(number: str) -> dict[str, Answer]:
    # Plain JSON, because importing nbformat takes far longer than showing a solution.
    cells = json.loads(notebook_path("solutions", number).read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    return {
        exercise_id: Answer(above, _CLOSING_CALL.sub("", source).strip())
        for above, source in itertools.pairwise(sources)
        if (exercise_id := answered_id(source))
    }


def published(number: str, exercise_id: str) -> Any:
    """A fresh copy of the object that the published answer defines."""
    return run_source(answers(number)[exercise_id].source, f"solução de {exercise_id}")[exercise_id]
