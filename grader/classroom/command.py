"""`grader corrigir`, from its arguments to its last line."""

import signal
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from grader.classroom.batch import grade_all, processors
from grader.classroom.protocol import Limits
from grader.classroom.reading.files import list_files
from grader.classroom.reading.submissions import Ticket, sort_out
from grader.classroom.records import Classroom
from grader.classroom.reports import folder, pages
from grader.classroom.reports.sheet import Filled, fill, read_sheet
from grader.classroom.running.launch import Launcher
from grader.classroom.visible import visible_paths
from grader.course import COURSE
from grader.errors import CourseError

_PURPOSES = {
    folder.REPORT: "comece por aqui",
    folder.TABLE: "para o Excel",
    folder.SHEET: "para enviar ao Moodle ou ao Canvas",
    folder.MOODLE_ZIP: "as devolutivas, para enviar ao Moodle",
    folder.GRADES: "para programas",
}


@dataclass(frozen=True)
class Order:
    source: Path
    output: Path
    lesson: str | None = None
    sheet: Path | None = None
    column: str = ""
    confined: bool = True
    limits: Limits = field(default_factory=Limits)
    processes: int | None = None


def grade_class(order: Order) -> bool:
    """Returns whether it got to the end, which after Ctrl-C it has not."""
    inputs = [order.source, *filter(None, [order.sheet])]
    with ExitStack() as stack:
        # First of all, so that it imports its libraries while the files are read here.
        launcher = stack.enter_context(closing(Launcher(order.limits, order.confined)))
        if order.confined:
            _refuse_if_in_sight([*inputs, order.output])
        lesson = COURSE.lesson(order.lesson).number if order.lesson else None
        sheet = read_sheet(order.sheet, order.column) if order.sheet else None
        files = list_files(order.source, folder.targets(order.output), stack)
        classroom, tickets = sort_out(files, lesson)
        _refuse_if_unfit(order, classroom, tickets)
        output = folder.Folder(order.output, inputs)
        stop = stack.enter_context(_deferred_interrupt())
        _grade(order, classroom, tickets, launcher, stop)
        filled = fill(sheet, classroom) if sheet else None
        # A Ctrl-C before the first grade leaves the earlier reports as they are.
        if classroom.unfinished and len(classroom.unfinished) == len(tickets):
            print("Interrompido antes da primeira nota: nada foi escrito.")
        else:
            _tell(classroom, filled, order.output, output.write(classroom, filled))
    return not classroom.unfinished


def _refuse_if_in_sight(paths: list[Path]) -> None:
    for visible in visible_paths():
        for path in paths:
            if path.resolve().is_relative_to(visible) and visible.is_dir():
                raise CourseError(
                    f"{path} fica dentro de {visible}, que o código dos alunos consegue ler. "
                    "Use outra pasta."
                )


def _refuse_if_unfit(order: Order, classroom: Classroom, tickets: list[Ticket]) -> None:
    if not classroom.submissions:
        reasons = [f" {each.path}: {each.reason}" for each in classroom.skipped[:3]]
        raise CourseError(f"Não há nenhum notebook em {order.source}.{''.join(reasons)}")
    lessons = sorted({ticket.lesson for ticket in tickets})
    if order.sheet and len(lessons) > 1:
        raise CourseError(
            f"Há entregas das aulas {', '.join(lessons)}, e a planilha só tem lugar para uma nota. "
            "Diga qual aula vale com --aula."
        )


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Ctrl-C only raises a flag, so it never lands in the middle of a report."""
    stop = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _grade(
    order: Order,
    classroom: Classroom,
    tickets: list[Ticket],
    launcher: Launcher,
    stop: threading.Event,
) -> None:
    waiting = {id(ticket.submission): ticket.submission for ticket in tickets}
    columns = "Corrigindo", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        bar = progress.add_task("", total=len(tickets))
        turns = order.processes or processors()
        for submission in grade_all(tickets, launcher, order.limits, turns, stop):
            del waiting[id(submission)]
            progress.advance(bar)
    classroom.unfinished = list(waiting.values())
    classroom.submissions = [each for each in classroom.submissions if id(each) not in waiting]


def _tell(classroom: Classroom, sheet: Filled | None, output: Path, written: list[str]) -> None:
    situations = Counter(each.situation for each in classroom.submissions)
    counts = {
        "Corrigidas": situations["corrigida"],
        "Interrompidas por um limite": situations["interrompida"],
        "Ilegíveis": situations["ilegivel"],
        "Por corrigir (Ctrl-C)": len(classroom.unfinished),
        "Com avisos no relatório": sum(bool(each.notices) for each in classroom.submissions),
        "Outros arquivos": len(classroom.skipped),
    }
    lines = [f"{label}: {count}" for label, count in counts.items() if count]
    if sheet:
        lines.append(f"Notas lançadas na planilha: {sheet.count}")
        if sheet.notices:
            lines.append(f"Pendências da planilha, no relatório: {len(sheet.notices)}")
    lines.append(f"\nEm {output}:")
    lines += [f"  {name:<25}{purpose}" for name, purpose in _PURPOSES.items() if name in written]
    lines.append(f"  {pages.FOLDER + '/':<25}uma página por entrega")
    print("\n".join(lines))
