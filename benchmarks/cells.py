"""Times the course's cells in a new kernel, in each lesson's order: `python -m benchmarks.cells`.

So each call pays for whatever it is the first to import, as it does for a learner.
"""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from benchmarks.timing import row
from grader.authoring.execute import execute
from grader.course import COURSE
from grader.notebooks.files import notebook_path

_CALL = re.compile(
    r"^\s*(?:\w+ = )?(_preparar|verificar|quiz|progresso|bancada"
    r"|montar_(?:agente|loja|testes|servico))\((\"\w+\")?",
    re.MULTILINE,
)
_SLOWEST_SHOWN = 5


def _timed_calls(number: str) -> Iterator[tuple[str, str, float]]:
    """The function that each cell calls last, its subject, and the whole cell's milliseconds."""
    for cell in execute(notebook_path("solutions", number), timed=True).cells:
        if cell.cell_type == "code" and (calls := _CALL.findall(cell.source)):
            began, ended = (
                datetime.fromisoformat(cell.metadata.execution[f"iopub.status.{each}"])
                for each in ("busy", "idle")
            )
            function, subject = calls[-1]
            yield function, subject, (ended - began).total_seconds() * 1000


def main() -> None:
    times: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
    for number in COURSE.lesson_numbers():
        for function, subject, milliseconds in _timed_calls(number):
            times[function].append((milliseconds, f"{number} {subject}".strip()))
    row("Cell that calls", "cells", "median, ms", "slowest")
    for function, cells in times.items():
        slowest = sorted(cells, reverse=True)[:_SLOWEST_SHOWN]
        median = statistics.median(each for each, _ in cells)
        row(function, len(cells), median, ", ".join(f"{at}: {ms:.0f}" for ms, at in slowest))
    print()


if __name__ == "__main__":
    main()
