"""Running one submission's cells, in the process that is thrown away afterwards."""

import asyncio
import contextvars
import gc
import linecache
import os
import random
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from grader.classroom.inside import shell
from grader.classroom.inside.cells import Cell, analysed
from grader.classroom.inside.examiner import Examiner
from grader.classroom.inside.newer_python import is_newer_syntax, names_something_newer
from grader.classroom.inside.plan import Plan
from grader.classroom.inside.statements import CellStep, Hooks
from grader.classroom.inside.untouched import Untouched
from grader.classroom.inside.warmup import Stage
from grader.classroom.protocol import (
    FOLDER_VARIABLES,
    Began,
    Ended,
    Event,
    Failed,
    Noted,
    SubmissionJob,
    encode,
)
from grader.classroom.reading.notebook import defines
from grader.engine.crash import quoted
from grader.engine.evidence import Line
from grader.engine.learner_code import is_learners
from grader.engine.redaction import redacted_code
from grader.engine.surroundings import AskedForInput
from grader.engine.values import code
from grader.model.replay import NotRecorded
from grader.views import attempts

_MOST_FAILURES_PER_CELL = 20


class _LeftOut(BaseException):
    """In place of a statement that an earlier run had to stop."""


def run(stage: Stage, jobs: int, events: int, scratch: str) -> NoReturn:
    _move_in(scratch)
    with open(jobs, "rb", closefd=False) as incoming:
        job = SubmissionJob.decode(incoming.readline())
    owner = os.getpid()

    def send(event: Event) -> None:
        if os.getpid() != owner:  # A copy that the notebook forked has run past its own code.
            os._exit(0)
        line = encode(event)
        try:
            while line:
                line = line[os.write(events, line) :]
        except OSError:  # The notebook closed the line, and no `except` of its own may hide that.
            os._exit(1)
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
    # Building one agent would otherwise set off dozens of collections that free nothing.
    gc.set_threshold(30_000)
    gc.enable()


class _Notebook:
    def __init__(self, job: SubmissionJob, stage: Stage, send: Callable[[Event], None]) -> None:
        self.job = job
        self.stage = stage
        self.send = send
        self.shell = shell.install()
        self.untouched = Untouched(self.shell.user_ns)
        self.examiner = Examiner(job, stage, send, self.untouched)
        self.hooks = Hooks(self._begin, self._forgive)
        self.loop = asyncio.new_event_loop()
        self.context = contextvars.copy_context()
        # The cell that is running, what it has begun, and how often it has failed.
        self.at = 0
        self.begun: set[str] = set()
        self.failures = 0
        # The cells that stumbled on a name, which a cell further down may yet define.
        self.waiting: dict[int, set[str]] = {}

    def run(self) -> None:
        names = self.shell.user_ns
        names.update(self.stage.opening)
        attempts.check = self.examiner.verify
        self.shell.ast_transformers.append(self.hooks)
        self.shell.forgiving, self.shell.on_error = self.job.forgiving, self._report
        asyncio.set_event_loop(self.loop)
        own = {
            at for at, cell in enumerate(self.job.cells) if cell not in self.stage.demonstrations
        }
        cells = [self._analysed(at, at in own) for at in range(len(self.job.cells))]
        plan = Plan(cells, own, set(self.job.exercises), self.stage.usual)
        needed, last = plan.needed(), max(own, default=0)
        for at, cell in enumerate(cells):
            solved = self.examiner.solved()
            if at > last and solved == set(self.job.exercises):
                return  # Only demonstrations are left, and there is nothing more to earn.
            if at in needed and at not in own:
                needed = plan.needed(set(range(at)) - self.waiting.keys(), solved)
            if at in needed or at in own:
                self._run_cell(at, cell)
            else:
                with suppress(Exception):
                    for statement in cell.imports:
                        exec(statement, names)
        self.examiner.grade_final_values(names, "fim")
        for turn in range(len(self.waiting)):
            ready = [at for at, missing in self.waiting.items() if missing & names.keys()]
            if not ready:
                break
            for at in ready:
                del self.waiting[at]
                self.send(Failed(at, ""))
                self._run_cell(at, cells[at])
            self.examiner.grade_final_values(names, f"fim {turn}")

    def _analysed(self, at: int, is_own: bool) -> Cell:
        if str(at) in self.job.stopped:
            return Cell()
        if is_own:  # Even parsing can crash Python.
            self.send(Began(str(at), at))
        return analysed(self.job.cells[at])

    def _run_cell(self, at: int, cell: Cell) -> None:
        if str(at) in self.job.stopped:
            return
        self.at, self.begun, self.failures = at, set(), 0
        self.hooks.current = CellStep(str(at))
        self.untouched.before(cell)
        self.examiner.begin(Began(str(at), at))
        # As in Jupyter, even a cell with no `await` runs inside the event loop.
        running = self.shell.run_as_a_kernel(self.job.cells[at])
        task = self.loop.create_task(running, context=self.context)
        while not task.done():
            # Some other task may call `exit()` or stop the loop.
            with suppress(SystemExit, KeyboardInterrupt, RuntimeError, asyncio.CancelledError):
                self.loop.run_until_complete(task)

    def _begin(self, statement: CellStep) -> None:
        if statement.step not in self.begun:  # `%timeit` runs one a million times.
            self.begun.add(statement.step)
            self.examiner.begin(Began(statement.step, self.at))
            if self.failures:
                self.send(Noted("went on after an error"))
        if statement.step in self.job.stopped:
            raise _LeftOut

    def _forgive(self, error: BaseException) -> bool:
        if self.job.forgiving:
            self._report(error)
        return self.job.forgiving

    def _report(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            self.shell.user_ns.clear()
            self.send(Ended(out_of_memory=True))
        self.failures += 1
        if isinstance(error, NameError):
            self.waiting.setdefault(self.at, set()).add(error.name or "")
        if isinstance(error, _LeftOut) or self.failures > _MOST_FAILURES_PER_CELL:
            return
        source, message = self.job.cells[self.at], _described(error)
        if isinstance(error, SyntaxError):
            lost = [name for name in self.job.exercises if defines(source, name)]
            unparsed = "".join(linecache.getlines(error.filename or "")) or source
            newer = is_newer_syntax(unparsed, self.job.python)
        else:
            lost = [name for name in self.job.exercises if self.hooks.current.binds(name)]
            newer = names_something_newer(message, self.job.python)
        self.send(Failed(self.at, message, lost))
        if newer:
            self.send(Noted("needs a newer Python"))


def _described(error: BaseException) -> str:
    if isinstance(error, AskedForInput):
        return "chamou `input()`, e na correção não há quem responda"
    if isinstance(error, SystemExit):
        return "chamou `exit()`"
    if isinstance(error, NotRecorded):
        return "fez ao modelo uma pergunta que não está gravada"
    return f"levantou {quoted(error)}{_place(error)}"


def _place(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.lineno and error.text:
        return f" na linha {error.lineno}: {code(redacted_code(error.text), 120)}"
    for frame, number in traceback.walk_tb(error.__traceback__):
        if is_learners(frame.f_code):
            return f" na linha {Line.at(frame.f_code, number)}"
    return ""
