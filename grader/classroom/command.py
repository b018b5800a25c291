"""`grader corrigir`, from its arguments to its last line."""

import threading
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from grader.activities.activity import Activity
from grader.activities.exam import Exam
from grader.activities.proof import prove
from grader.classroom.attribution import attribute, with_unread
from grader.classroom.batch import grade_all, processors
from grader.classroom.matching import Roster
from grader.classroom.protocol import Limits
from grader.classroom.reading.files import list_files
from grader.classroom.reading.papers import Papers, of_absent_namesakes
from grader.classroom.reading.sheet import Sheet, read_sheet
from grader.classroom.reading.submissions import Ticket, sort_out
from grader.classroom.records import Classroom
from grader.classroom.reports import contents, pages
from grader.classroom.reports.folder import Folder, Written, targets
from grader.classroom.running.launch import Launcher
from grader.classroom.terminal import deferred_interrupt, progress_bar
from grader.classroom.visible import refuse_if_in_sight
from grader.course.obstacles import uninstalled
from grader.engine.collection import Collection
from grader.errors import CourseError

_PURPOSES = {
    contents.REPORT: "comece por aqui",
    contents.TABLE: "para o Excel",
    contents.SHEET: "para enviar ao Moodle ou ao Canvas",
    contents.MOODLE_ZIP: "as devolutivas, para enviar ao Moodle",
    contents.GRADES: "para programas",
}
_SITUATIONS = {
    "corrigida": "Corrigidas",
    "interrompida": "Interrompidas por um limite",
    "retida": "Retidas, sem nota",
    "ilegivel": "Ilegíveis",
    "outra_aula": "De outra aula, sem nota",
}


@dataclass(frozen=True)
class Order:
    source: Path
    output: Path
    collection: Collection
    lesson: str | None = None
    sheet: Path | None = None
    column: str = ""
    replace_grades: bool = False
    confined: bool = True
    limits: Limits = field(default_factory=Limits)
    processes: int | None = None


def grade_class(order: Order) -> bool:
    """Returns whether it got to the end, which after Ctrl-C it has not."""
    collection, inputs = order.collection, [order.source, *filter(None, [order.sheet])]
    with ExitStack() as stack:
        # First of all, so that it imports its libraries while the files are read here.
        launcher = stack.enter_context(closing(Launcher(order.limits, order.confined, collection)))
        if order.confined:
            refuse_if_in_sight([*inputs, order.output, *_secrets(collection)])
        if isinstance(collection, Activity):
            prove(collection)
        lesson = collection.lesson(order.lesson).number if order.lesson else None
        sheet = read_sheet(order.sheet, order.column) if order.sheet else None
        files = list_files(order.source, targets(order.output), stack)
        classroom, tickets = sort_out(files, collection, lesson)
        _refuse_if_unfit(order, classroom, tickets)
        output = Folder(order.output, inputs)
        _refuse_namesake(collection, output)
        for ticket in [] if collection.public else tickets:
            ticket.submission.key = ticket.part
            ticket.submission.key_digest = collection.part(ticket.part).digest()
        stop = stack.enter_context(deferred_interrupt())
        try:
            _grade(order, tickets, launcher, stop)
        finally:
            # Whatever ended the run, what it graded is kept.
            if not tickets or len(classroom.unfinished) < len(tickets):
                _report(order, classroom, sheet, output)
            elif stop.is_set():
                print("Interrompido antes da primeira nota: nada foi escrito.")
    return not classroom.unfinished


def _secrets(collection: Collection) -> list[Path]:
    return [] if collection.public else [*map(collection.notebook, collection.lesson_numbers())]


def _refuse_if_unfit(order: Order, classroom: Classroom, tickets: list[Ticket]) -> None:
    if not classroom.submissions:
        reasons = [f" {each.path}: {each.reason}" for each in classroom.skipped[:3]]
        raise CourseError(f"Não há nenhum notebook em {order.source}.{''.join(reasons)}")
    lessons = sorted({ticket.lesson for ticket in tickets} | classroom.withheld_lessons)
    if order.sheet and len(lessons) > 1:
        raise CourseError(
            f"Há entregas das aulas {', '.join(lessons)}, e a planilha só tem lugar para uma nota. "
            "Diga qual aula vale com --aula."
        )


def _refuse_namesake(collection: Collection, output: Folder) -> None:
    """Results go by the activity's name, and another `lista.ipynb` would pass for a first try."""
    for each in output.found.classroom.submissions:
        own = each.key or not collection.public
        if not (own and each.results and each.lesson in collection.lesson_numbers()):
            continue
        # An activity may have gained or lost exercises since.
        names = collection.answer_names if isinstance(collection, Activity) else []
        papers = collection.papers if isinstance(collection, Exam) else {}
        if each.key not in papers and each.results.keys().isdisjoint(names):
            raise CourseError(
                f"{output.path} tem as notas de outra atividade chamada {each.lesson}. Use outra "
                "--saida."
            )


def _grade(order: Order, tickets: list[Ticket], launcher: Launcher, stop: threading.Event) -> None:
    waiting = {id(ticket.submission): ticket.submission for ticket in tickets}
    try:
        with progress_bar(len(tickets)) as advance:
            turns = order.processes or processors()
            for submission in grade_all(tickets, launcher, order.limits, turns, stop):
                del waiting[id(submission)]
                advance()
    finally:
        for submission in waiting.values():
            submission.situation = "por_corrigir"


def _report(order: Order, graded: Classroom, sheet: Sheet | None, output: Folder) -> None:
    papers = Papers(order.collection) if isinstance(order.collection, Exam) else None
    roster = Roster(sheet.students) if sheet else papers.roster if papers else None
    unsure = {}
    if roster:
        lessons = (each.lesson for each in graded.submissions)
        graded = with_unread(graded, next(filter(None, lessons), None), roster)
        if papers and sheet:
            unsure = papers.unsure([each for each in graded.submissions if each.key], roster)
        elif papers:
            unsure = of_absent_namesakes(attribute(graded, roster), roster, [])
    classroom = attribute(graded, roster, unsure)
    run = contents.GradedClass(classroom, order.collection, sheet, order.replace_grades)
    _tell(graded, output.write(run))


def _tell(graded: Classroom, written: Written) -> None:
    classroom = written.classroom
    unfinished = {each.path for each in graded.unfinished}
    situations = Counter[str](each.situation for each in graded.submissions)
    counts = {label: situations[situation] for situation, label in _SITUATIONS.items()} | {
        "Alunos sem entrega": len(classroom.absences),
        "Outros arquivos": sum(each.path not in unfinished for each in classroom.skipped),
        "Para você decidir, no relatório": sum(bool(s.questions) for s in classroom.submissions),
    }
    lines = [f"{label}: {count}" for label, count in counts.items() if count]
    if reason := uninstalled(graded.withheld_lessons):
        lines.append(f"Há entregas sem nota porque {reason} e rode de novo.")
    lines += [*written.remarks, f"\nEm {written.folder}:"]
    lines += [f"  {name:<25}{use}" for name, use in _PURPOSES.items() if name in written.names]
    lines.append(f"  {pages.FOLDER + '/':<25}uma página por entrega")
    print("\n".join(lines))
