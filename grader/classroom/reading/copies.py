"""Telling a notebook that was seen before: a solved one, or one already graded."""

import re
from collections.abc import Sequence

from grader.activities.cells import CALLS_HIDDEN, role_of
from grader.classroom.reading.notebook import Notebook
from grader.engine.collection import Collection, digest_of

_SIGNATURE = re.compile(r"^(NOME|MATRICULA) *=.*", re.MULTILINE)


def work_digest(notebook: Notebook) -> str:
    """The same after the notebook is run again, or its `NOME` or `MATRICULA` is mended."""
    return digest_of([_SIGNATURE.sub("", cell) for cell in notebook.code])[:16]


def has_published_answers(
    notebook: Notebook, collection: Collection, lesson: str, exercises: Sequence[str]
) -> bool:
    """Word for word, since short answers are alike by chance. The other cells may be any."""
    if not collection.public:
        return False
    code, solutions = _unspaced("".join(notebook.code)), collection.solutions(lesson)
    return all(_unspaced(solutions[name].source) in code for name in exercises)


def has_hidden_checks(notebook: Notebook) -> bool:
    """As a teacher's notebook has, and no copy for students."""
    return any(
        CALLS_HIDDEN.search(cell) and role_of("code", cell) == "oculto" for cell in notebook.code
    )


def _unspaced(code: str) -> str:
    return "".join(code.split())
