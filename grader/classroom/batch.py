"""Grading the notebooks in the queue, and writing each outcome on its submission."""

import os
import re
import threading
from collections.abc import Iterator, Sequence

from grader.classroom.protocol import Job, Limits
from grader.classroom.reading.likeness import definition
from grader.classroom.reading.notebook import read_notebook
from grader.classroom.reading.submissions import Ticket
from grader.classroom.records import Submission
from grader.classroom.running.launch import Launcher
from grader.classroom.running.pool import run_all
from grader.classroom.running.trial import Outcome, Trial
from grader.text import clip

_MOST_FAILURES_SHOWN = 20
# Many cells open with the same imports, so those do not tell the student which one is meant.
_TELLING_LINE = re.compile(r"^(?!from |import )[^\s@#)].*", re.MULTILINE)


def processors() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def grade_all(
    tickets: Sequence[Ticket], launcher: Launcher, limits: Limits, turns: int, stop: threading.Event
) -> Iterator[Submission]:
    """Each submission, as soon as it is graded."""

    def trials() -> Iterator[tuple[tuple[Submission, list[str]], Trial]]:
        for ticket in sorted(tickets, key=lambda ticket: ticket.lesson):
            cells = read_notebook(ticket.file.read()).code
            job = Job(cells, ticket.exercises, limits)
            yield (ticket.submission, cells), Trial(ticket.lesson, job)

    for (submission, cells), outcome in run_all(trials(), launcher, turns, stop):
        _record(submission, cells, outcome)
        yield submission


def _record(submission: Submission, cells: list[str], outcome: Outcome) -> None:
    submission.results = outcome.results
    submission.situation = "interrompida" if outcome.interruption else "corrigida"
    if outcome.interruption:
        submission.notices.append(f"Interrompida: {outcome.interruption}. A nota é parcial.")
    for name, result in outcome.results.items():
        if result.status == "erro_do_corretor":
            submission.notices.append(f"O corretor falhou em {name}, que fica fora da nota.")
        elif result.status != "pendente" and (found := definition(name, cells)):
            submission.definitions[name] = found
    for at, event in sorted(outcome.failures.items())[:_MOST_FAILURES_SHOWN]:
        found_line = _TELLING_LINE.search(cells[at])
        line = found_line[0] if found_line else cells[at].strip().partition("\n")[0]
        opening = clip(line.replace("`", "'"), 60)
        submission.failures.append(f"A {at + 1}ª célula de código (`{opening}`) {event}.")
