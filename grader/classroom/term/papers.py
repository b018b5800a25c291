"""In an exam, a file is graded on the paper of the student whom the term gives it to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.activities.exam import Exam
from grader.classroom.reading.names import plain_id
from grader.classroom.reading.notebook import read_notebook
from grader.classroom.reading.papers import Papers
from grader.classroom.reading.students import Clues
from grader.classroom.reading.submissions import Ticket
from grader.classroom.records import Classroom
from grader.errors import CourseError


def on_their_own_papers(
    exam: Exam, tickets: Sequence[Ticket], owned: Classroom
) -> Iterator[Ticket]:
    """The exam's own guess knows nothing of the sheet or of `ajustes.csv`."""
    papers, owners = Papers(exam), defaultdict(list)
    sitting = {plain_id(each.enrolment) for each in exam.papers.values()}
    for each in owned.submissions:
        if each.claimed:
            owners[each.path].append(each.student.enrolment)
    for ticket in tickets:
        submission = ticket.submission
        if not (own := owners[submission.path]):
            yield ticket
            continue
        try:
            if len(own) > 1 or plain_id(own[0]) not in sitting:
                raise CourseError("Sem nota: não sei por qual das provas sorteadas corrigir.")
            assigned = papers.assign(read_notebook(ticket.file.read()), Clues(enrolment=own[0]))
        except CourseError as error:
            submission.situation, submission.doubts = "retida", [str(error)]
            continue
        submission.doubts = assigned.doubts
        yield replace(
            ticket, exercises=assigned.exercises, paper=assigned.paper, labels=assigned.labels
        )
