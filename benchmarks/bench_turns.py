"""Times each click on the bench, up to the redrawn widgets: `python -m benchmarks.bench_turns`."""

import io
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module

from benchmarks.timing import clean_environment, milliseconds, row

_SHOWN_QUESTIONS = 1, 2, 10, 50


def _converse() -> None:
    from langchain_core.tools import tool

    from grader import bancada

    driving = import_module("tests.views.driving")

    @tool
    def dobrar(numero: int) -> int:
        """Dobra um número."""
        return 2 * numero

    with redirect_stdout(io.StringIO()):
        bench = bancada([dobrar])
    row("while the bench is first read", milliseconds(bench.run.get_ready, runs=1), "", "")
    for question in range(1, max(_SHOWN_QUESTIONS) + 1):
        clicks = (
            partial(driving.ask, bench, f"Qual é o dobro de {question}?"),
            partial(driving.call, bench, "dobrar", numero=str(question)),
            partial(driving.reply, bench, f"É {2 * question}."),
        )
        times = [milliseconds(click, runs=1) for click in clicks]
        if question in _SHOWN_QUESTIONS:
            row(question, *times)


def main() -> None:
    """In a process of its own, so that the first question pays for its imports."""
    row("Question of the conversation", "asking, ms", "requesting a tool, ms", "replying, ms")
    with clean_environment():
        script = "from benchmarks.bench_turns import _converse; _converse()"
        subprocess.run([sys.executable, "-c", script], check=True)
    print()


if __name__ == "__main__":
    main()
