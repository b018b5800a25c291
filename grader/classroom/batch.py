"""Grading the notebooks in the queue, and writing each outcome on its submission."""

import os
import threading
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.classroom.course_cells import given_code
from grader.classroom.protocol import Limits, SubmissionJob
from grader.classroom.reading.notebook import Notebook, read_notebook
from grader.classroom.reading.submissions import Ticket
from grader.classroom.records import Submission
from grader.classroom.running.launch import Launcher
from grader.classroom.running.pool import run_all
from grader.classroom.running.trial import Trial
from grader.classroom.verdict import point_out_reaching, record, relabel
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
    left = Counter(ticket.part for ticket in tickets)

    def trials() -> Iterator[tuple[tuple[Ticket, Notebook], Trial]]:
        for ticket in sorted(tickets, key=lambda ticket: ticket.part):
            try:
                notebook = read_notebook(ticket.file.read())
            except CourseError as error:
                ticket.submission.situation = "ilegivel"
                ticket.submission.notices.append(f"O arquivo mudou durante a correção. {error}")
                unreadable.append(ticket.submission)
                left[ticket.part] -= 1
                continue
            job = SubmissionJob(notebook.code, ticket.exercises, limits, notebook.python)
            lesson = ticket.collection.part(ticket.part).lesson(ticket.part)
            yield (ticket, notebook), Trial(lesson, job)

    for (ticket, notebook), outcome in run_all(trials(), launcher, turns, stop):
        submission, part = ticket.submission, ticket.part
        left[part] -= 1
        if not left[part]:
            launcher.retire(part)
        record(submission, notebook, outcome)
        point_out_reaching(submission, notebook, given_code(ticket.collection.part(part), part))
        relabel(submission, ticket.labels)
        yield submission
    yield from unreadable
