"""What the benchmarks share: clean settings, medians and a table row."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from grader.authoring.execute import clean_settings


@contextmanager
def clean_environment() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as progress:
        os.environ.update(clean_settings(progress, expected_status=""))
        yield


def milliseconds(work: Callable[[], object], runs: int = 5) -> float:
    """The median of some runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def row(*cells: object) -> None:
    shown = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(shown)} |", flush=True)
