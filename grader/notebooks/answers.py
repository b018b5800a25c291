"""Reading the answers and the statements out of a solved notebook.

An answer cell is one that ends in `verificar("id", id)`; its statement is the cell above.
"""

import functools
import itertools
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.notebooks.cells import run_source
from grader.notebooks.files import notebook_path

# Code run under this file name is the course's, and earns nothing as an answer.
SOLUTION_LABEL = "solução de "
_CLOSING_CALL = re.compile(
    r"""^verificar\(\s*["'](\w+)["']\s*,\s*\1[\s,]*\)(?:\s|#.*$)*\Z""", re.MULTILINE
)


@dataclass(frozen=True)
class Solution:
    id: str
    statement: str
    source: str
    # What the source needs from the cells above it. A lesson's answers need nothing.
    prelude: str = ""

    def defined(self, label: str = "") -> Any:
        """A fresh copy of the object that the source defines. With a `label`, as a learner's."""
        label = label or SOLUTION_LABEL + self.id
        return run_source(self.source, label, run_source(self.prelude, f"{label}, antes"))[self.id]


def answered_id(cell_source: str) -> str | None:
    found = _CLOSING_CALL.search(cell_source)
    return found[1] if found else None


def without_closing_call(cell_source: str) -> str:
    return _CLOSING_CALL.sub("", cell_source).strip()


def answer_cell(exercise_id: str, source: str) -> str:
    return f'{source.strip()}\n\n\nverificar("{exercise_id}", {exercise_id})'


@functools.cache
def solutions_in(notebook: Path) -> dict[str, Solution]:
    # Plain JSON, because importing nbformat takes far longer than showing a solution.
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    return {
        exercise_id: Solution(exercise_id, above, without_closing_call(source))
        for above, source in itertools.pairwise(sources)
        if (exercise_id := answered_id(source))
    }


def published(number: str, exercise_id: str) -> Any:
    """A fresh copy of an answer of the built-in course."""
    return solutions_in(notebook_path("solutions", number))[exercise_id].defined()
