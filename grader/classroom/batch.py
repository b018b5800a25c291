"""Grading the notebooks in the queue, and writing each outcome on its submission."""

import os
import threading
from collections.abc import Iterator, Sequence

from grader.classroom.protocol import Job, Limits
from grader.classroom.reading.notebook import Notebook, read_notebook
from grader.classroom.reading.submissions import Ticket
from grader.classroom.records import Submission
from grader.classroom.running.launch import Launcher
from grader.classroom.running.pool import run_all
from grader.classroom.running.trial import Trial
from grader.classroom.verdict import record
from grader.errors import CourseError


def processors() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def grade_all(
    tickets: Sequence[Ticket], launcher: Launcher, limits: Limits, turns: int, stop: threading.Event
) -> Iterator[Submission]:
    """Each submission, as soon as it is graded."""
    unreadable: list[Submission] = []

    def trials() -> Iterator[tuple[tuple[Submission, Notebook], Trial]]:
        for ticket in sorted(tickets, key=lambda ticket: ticket.lesson):
            try:
                notebook = read_notebook(ticket.file.read())
            except CourseError as error:
                ticket.submission.situation = "ilegivel"
                ticket.submission.notices.append(f"O arquivo mudou durante a correção. {error}")
                unreadable.append(ticket.submission)
                continue
            job = Job(notebook.code, ticket.exercises, limits, notebook.python)
            yield (ticket.submission, notebook), Trial(ticket.collection.lesson(ticket.lesson), job)

    for (submission, notebook), outcome in run_all(trials(), launcher, turns, stop):
        record(submission, notebook, outcome)
        yield submission
    yield from unreadable
