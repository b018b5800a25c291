"""Running one submission's cells, in the process that is thrown away afterwards."""

import asyncio
import contextvars
import gc
import inspect
import os
import random
import sys
import tempfile
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

from IPython.core.error import UsageError

import grader
from grader.classroom.inside import plan, shell
from grader.classroom.inside.cells import Cell, Statement, compiled
from grader.classroom.inside.examiner import Examiner
from grader.classroom.inside.warmup import Stage
from grader.classroom.protocol import FOLDER_VARIABLES, Began, Ended, Event, Failed, Job, encode
from grader.engine.surroundings import AskedForInput
from grader.errors import CourseError
from grader.model.replay import NotRecorded
from grader.text import clip

# These may well have worked for the student, who had a keyboard, a network, other packages, files
# and cells. So the rest of the cell still runs, which after any other error it does not.
_EXCUSED = (AskedForInput, EOFError, ImportError, OSError, NameError, CourseError, UsageError)
_CHECKING = ("verificar", "print", "status", "nota", "mensagens")


def run(stage: Stage, jobs: int, events: int, scratch: str) -> NoReturn:
    _move_in(scratch)
    with open(jobs, "rb", closefd=False) as incoming:
        job = Job.decode(incoming.readline())
    owner = os.getpid()

    def send(event: Event) -> None:
        if os.getpid() != owner:  # A copy that the notebook forked has run past its own code.
            os._exit(0)
        line = encode(event)
        while line:
            line = line[os.write(events, line) :]
        if isinstance(event, Ended):
            os.read(jobs, 1)  # It waits to be killed along with whatever it started.
            os._exit(0)

    try:
        _Notebook(job, stage, send).run()
        send(Ended())
    except MemoryError:
        send(Ended(out_of_memory=True))
    finally:
        os._exit(1)


def _move_in(scratch: str) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    folder = os.path.join(scratch, "aula")
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)
    sys.path.insert(0, "")
    tempfile.tempdir = scratch
    os.environ.update(dict.fromkeys(FOLDER_VARIABLES, scratch))
    random.seed(0)
    gc.enable()


class _Notebook:
    def __init__(self, job: Job, stage: Stage, send: Callable[[Event], None]) -> None:
        self.job = job
        self.stage = stage
        self.send = send
        self.examiner = Examiner(job, stage.seal, send)
        self.names: dict[str, Any] = shell.install().user_ns
        self.loop = asyncio.new_event_loop()
        self.context = contextvars.copy_context()
        self.cells = self._compile()
        self.worldly = plan.worldly(self.cells)
        # The cells that stumbled on a name, which a cell further down may yet define.
        self.waiting: dict[int, set[str]] = {}

    def _compile(self) -> dict[int, Cell]:
        cells, flags = {}, 0
        for at, source in enumerate(self.job.cells):
            if str(at) in self.job.stopped:
                continue
            if source not in self.stage.demonstrations:
                self.send(Began(str(at), at))
            try:
                cells[at] = compiled(source, flags)
                flags = cells[at].future_flags
            except Exception as error:
                self.send(Failed(at, _described(error)))
        return cells

    def run(self) -> None:
        grader.verificar = self.examiner.verify
        self.names.update(self.stage.opening, verificar=grader.verificar)
        asyncio.set_event_loop(self.loop)
        own = {at for at in self.cells if self.job.cells[at] not in self.stage.demonstrations}
        needed = plan.needed(self.cells, own, self.job.exercises)
        for at, cell in self.cells.items():
            if at > max(own, default=0) and self.examiner.all_solved():
                return  # Only demonstrations are left, and there is nothing more to earn.
            if at in needed:
                self._run_cell(at)
            else:
                self._run_imports(cell)
        self.examiner.grade_final_values(self.names, "fim")
        for turn in range(len(self.waiting)):
            ready = [at for at, missing in self.waiting.items() if missing & self.names.keys()]
            if not ready:
                break
            for at in ready:
                del self.waiting[at]
                self.send(Failed(at, ""))
                self._run_cell(at)
            self.examiner.grade_final_values(self.names, f"fim {turn}")

    def _run_imports(self, cell: Cell) -> None:
        for statement in cell.statements:
            if statement.is_import:
                try:
                    exec(statement.code, self.names)
                except Exception:
                    return

    def _run_cell(self, at: int) -> None:
        # As in Jupyter, even a cell with no `await` runs inside the event loop.
        task = self.loop.create_task(self._statements(at), context=self.context)
        while not task.done():
            try:
                self.loop.run_until_complete(task)
            except (SystemExit, KeyboardInterrupt, RuntimeError, asyncio.CancelledError):
                continue  # Some other task called `exit()` or stopped the loop.

    async def _statements(self, at: int) -> None:
        for position, statement in enumerate(self.cells[at].statements):
            step = f"{at}.{position}"
            if step in self.job.stopped:
                return
            self.examiner.begin(Began(step, at))
            if at in self.worldly:
                self.examiner.wary = True
                self.examiner.epoch += not self._changes_only_names(statement)
            try:
                outcome = eval(statement.code, self.names)
                if statement.code.co_flags & inspect.CO_COROUTINE:
                    await outcome
            except MemoryError:
                self.names.clear()
                self.send(Ended(out_of_memory=True))
            except BaseException as error:
                self.send(Failed(at, _described(error)))
                if isinstance(error, NameError):
                    self.waiting.setdefault(at, set()).add(error.name or "")
                if not isinstance(error, _EXCUSED):
                    return

    def _changes_only_names(self, statement: Statement) -> bool:
        names = statement.code.co_names
        only_checks = "verificar" in names and {*_CHECKING, *self.job.exercises}.issuperset(names)
        return only_checks or statement.only_defines or statement.is_import


def _described(error: BaseException) -> str:
    if isinstance(error, AskedForInput):
        return "chamou `input()`, e na correção não há quem responda"
    if isinstance(error, SystemExit):
        return "chamou `exit()`"
    if isinstance(error, NotRecorded):
        return "fez ao modelo uma pergunta que não está gravada"
    # The indented lines of a SyntaxError come before its message, and notes come after.
    line = next(text for text in traceback.format_exception_only(error) if text[0] != " ")
    summary = " ".join(line.replace("`", "'").split())
    return f"levantou `{clip(summary, 200)}`"
