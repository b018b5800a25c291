"""Sorting files into notebooks to grade, unreadable submissions and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grader.activities.exam import Exam
from grader.classroom.reading.copies import has_published_answers, work_digest
from grader.classroom.reading.files import File, is_archive, is_automatic
from grader.classroom.reading.lessons import recognise
from grader.classroom.reading.notebook import is_notebook, read_notebook
from grader.classroom.reading.papers import Papers
from grader.classroom.reading.students import Clues, Student, clues_in_paths, filled_in
from grader.classroom.records import Classroom, Skipped, Submission
from grader.engine.collection import Collection
from grader.errors import CourseError

_OPENING_BYTES = 200


@dataclass(frozen=True)
class Ticket:
    """A notebook in the queue. Its code is read again in its turn, which keeps memory flat."""

    submission: Submission
    file: File
    lesson: str
    exercises: list[str]
    collection: Collection
    # As in `Assignment`.
    paper: str = ""
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def part(self) -> str:
        """The lesson whose checks grade it."""
        return self.paper or self.lesson


def sort_out(
    files: Sequence[File], collection: Collection, chosen_lesson: str | None
) -> tuple[Classroom, list[Ticket]]:
    """Every submission is in the classroom, as yet nobody's; those with a ticket await a grade."""
    classroom, tickets = Classroom(), []
    papers = Papers(collection) if isinstance(collection, Exam) else None
    if papers:
        papers.refuse_own_folder(files)
    if not collection.public:
        (chosen_lesson,) = collection.lesson_numbers()
    found = clues_in_paths([file.path for file in files if not is_automatic(file.path)])
    for file in files:
        clues = found.get(file.path, Clues())
        if reason := _why_skipped(file):
            student = Student(clues.label.name) if clues.label else None
            classroom.skipped.append(Skipped(file.path, student, reason))
            continue
        submission = Submission(Student(file.path), file.path, lesson=chosen_lesson, clues=clues)
        classroom.submissions.append(submission)
        try:
            notebook = read_notebook(file.read())
            submission.digest = work_digest(notebook)
            submission.clues = replace(
                clues,
                name=filled_in("NOME", notebook.code),
                enrolment=filled_in("MATRICULA", notebook.code),
            )
            if papers:
                assignment = papers.assign(notebook, submission.clues)
            else:
                assignment = recognise(notebook, collection, chosen_lesson)
        except CourseError as error:
            submission.notices.append(str(error))
            continue
        if chosen_lesson in (None, assignment.lesson):
            submission.lesson = assignment.lesson
            submission.notices += assignment.notices
            submission.doubts += assignment.doubts
            lesson, exercises = assignment.lesson, assignment.exercises
            submission.published = has_published_answers(notebook, collection, lesson, exercises)
            if assignment.obstacle:
                submission.situation = "retida"
                submission.notices.append(assignment.obstacle)
                continue
            paper, labels = assignment.paper, assignment.labels
            tickets.append(Ticket(submission, file, lesson, exercises, collection, paper, labels))
        else:
            submission.situation, submission.other_lesson = "outra_aula", assignment.lesson
            submission.notices.append(f"É o notebook da aula {assignment.lesson}: não o corrigi.")
    _add_students_without_a_notebook(classroom, found, chosen_lesson)
    return classroom, tickets


def _why_skipped(file: File) -> str:
    if is_automatic(file.path):
        return "É uma cópia automática ou um arquivo do sistema."
    try:
        opening, trouble = file.read(_OPENING_BYTES), ""
    except CourseError as error:
        opening, trouble = b"", str(error)
    other = "Só abro arquivos .zip." if is_archive(file.path) else "Não é um notebook."
    return "" if is_notebook(file.path, opening) else trouble or other


def _add_students_without_a_notebook(
    classroom: Classroom, found: dict[str, Clues], lesson: str | None
) -> None:
    """Whoever handed in only a PDF or a link must show up among the grades."""
    present = {None, *(submission.clues.label for submission in classroom.submissions)}
    others = []
    for each in classroom.skipped:
        clues = found.get(each.path, Clues())
        if clues.label in present and not (clues.label and is_archive(each.path)):
            others.append(each)
            continue
        present.add(clues.label)
        notices = [f"{each.reason} Peça ao aluno o arquivo .ipynb."]
        classroom.submissions.append(
            Submission(Student(each.path), each.path, lesson=lesson, notices=notices, clues=clues)
        )
    classroom.skipped = others
