"""Sorting files into notebooks to grade, unreadable submissions and the rest."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.reading.files import File
from grader.classroom.reading.lessons import recognise
from grader.classroom.reading.notebook import read_notebook
from grader.classroom.reading.students import (
    Student,
    comparable,
    named_by_lms,
    named_by_path,
    signed_name,
)
from grader.classroom.records import Classroom, Skipped, Submission
from grader.course import COURSE
from grader.engine.collection import Collection
from grader.errors import CourseError

_AUTOMATIC = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.git/|\._[^/]*$|\.DS_Store$)")
_LOOKS_LIKE_A_NOTEBOOK = re.compile(rb'\A\W*"(cells|nbformat|nbformat_minor|metadata)"')


@dataclass(frozen=True)
class Ticket:
    """A notebook in the queue. Its code is read again in its turn, which keeps memory flat."""

    submission: Submission
    file: File
    lesson: str
    exercises: list[str]
    collection: Collection


def sort_out(files: Sequence[File], chosen_lesson: str | None) -> tuple[Classroom, list[Ticket]]:
    """The classroom has every submission already; those with a ticket are yet to be graded."""
    classroom, tickets = Classroom(), []
    known = named_by_lms([file.path for file in files if not _AUTOMATIC.search(file.path)])
    for file in files:
        student = known.get(file.path)
        if reason := _why_skipped(file):
            classroom.skipped.append(Skipped(file.path, student, reason))
            continue
        submission = Submission(student or Student(named_by_path(file.path)), file.path)
        classroom.submissions.append(submission)
        try:
            notebook = read_notebook(file.read())
            if not student and (name := signed_name(notebook.code)):
                submission.student = Student(name)
            assignment = recognise(notebook, chosen_lesson)
        except CourseError as error:
            submission.notices.append(str(error))
            continue
        submission.lesson = assignment.lesson
        submission.notices += assignment.notices
        submission.of_another_lesson = assignment.overridden
        tickets.append(Ticket(submission, file, assignment.lesson, assignment.exercises, COURSE))
    _add_students_without_a_notebook(classroom)
    _add_notices(classroom.submissions)
    classroom.submissions.sort(key=lambda each: (comparable(each.student.name), each.student.key))
    return classroom, tickets


def _why_skipped(file: File) -> str:
    if _AUTOMATIC.search(file.path):
        return "É uma cópia automática ou um arquivo do sistema."
    if file.path.lower().endswith(".ipynb"):
        return ""
    try:
        # Google Drive drops the extension, and browsers add `.txt` or `.json` to it.
        return "" if _LOOKS_LIKE_A_NOTEBOOK.match(file.read(200)) else "Não é um notebook."
    except CourseError as error:
        return str(error)


def _add_students_without_a_notebook(classroom: Classroom) -> None:
    """Whoever handed in only a PDF or a link must show up among the grades."""
    present = {submission.student.key for submission in classroom.submissions}
    for skipped in list(classroom.skipped):
        if skipped.student and skipped.student.key not in present:
            present.add(skipped.student.key)
            classroom.skipped.remove(skipped)
            notices = [f"{skipped.reason} Peça ao aluno o arquivo .ipynb."]
            classroom.submissions.append(Submission(skipped.student, skipped.path, notices=notices))


def _add_notices(submissions: list[Submission]) -> None:
    attempts: dict[object, int] = defaultdict(int)
    namesakes = defaultdict(set)
    for each in submissions:
        attempts[each.student.key, each.lesson] += 1
        namesakes[comparable(each.student.name)].add(each.student.key)
    for each in submissions:
        student = each.student
        if (count := attempts[student.key, each.lesson]) > 1:
            each.notices.append(
                f"Reenvio: este aluno tem {count} entregas desta aula."
                if student.lms
                else f"Há {count} entregas com este nome: pode ser reenvio ou outro aluno."
            )
        if student.lms and len(namesakes[comparable(student.name)]) > 1:
            each.notices.append(f"Há outro aluno com este nome. Este é o nº {student.number}.")
        if student.late:
            each.notices.append("O Canvas marcou esta entrega como atrasada.")
