"""One submission's run, with as many fresh starts as its hangs and crashes call for."""

import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated

import psutil
from pydantic import Field, TypeAdapter

from grader.classroom.protocol import MIB, Began, Ended, Event, Failed, Graded, Job, encode
from grader.classroom.running.launch import Child, Launcher
from grader.course import COURSE
from grader.engine import runner
from grader.engine.result import Result
from grader.stopwatch import Stopwatch, family
from grader.text import clip

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])
_MOST_STARTS = 20
# The plain clock ends a submission that somehow keeps the stopwatch from counting.
_WORST_SLOWDOWN = 30
_LONGEST_EVENT = 64 * 1024
_CRASHED = "derrubou o Python"
_OUT_OF_MEMORY = "passou do limite de memória"
_RANK = {"pendente": 0, "incorreto": 1, "erro_do_corretor": 2, "correto": 3}


@dataclass
class Outcome:
    results: dict[str, Result]
    # What went wrong in each cell, by position, and why the whole run was cut short, if it was.
    failures: dict[int, str]
    interruption: str = ""


@dataclass
class _Run:
    child: Child
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    step: Began | None = None
    # By cell or, for checks, by step: a cell does not pay for the checks that it calls.
    seconds: defaultdict[int | str, float] = field(default_factory=lambda: defaultdict(float))
    killed_for: str = ""
    overdue: Began | None = None


class Trial:
    """One thread calls `run`, while another calls `watch` several times a second."""

    def __init__(self, lesson: str, job: Job) -> None:
        self._lesson = lesson
        self._job = job
        self._limits = job.limits
        self._run: _Run | None = None
        self._graded: dict[str, Graded] = {}
        self._failures: dict[int, str] = {}
        self._interruption = ""
        # Seconds in the steps that were stopped, and in every run together.
        self._lost = self._spent = 0.0
        self._began: float | None = None
        self._lock = threading.Lock()

    def age(self) -> float:
        """Seconds since its first process was ready."""
        return 0 if self._began is None else time.monotonic() - self._began

    def resting(self) -> bool:
        """Whether it was asleep when last watched. Only Linux can tell."""
        run = self._run
        return sys.platform == "linux" and run is not None and run.stopwatch.resting

    def run(self, launcher: Launcher) -> Outcome:
        for _ in range(_MOST_STARTS):
            with launcher.started(self._lesson) as child:
                self._began = self._began or time.monotonic()
                self._run = run = _Run(child)
                reason = self._listen(run)
                with self._lock:
                    self._run = None
            if reason is None:
                self._interruption = ""
                break
            # The last events may have been read only after the watchdog saw the process go down.
            step, reason = run.overdue or run.step, run.killed_for or reason
            if step and not self._interruption:
                self._leave_out(step, reason, run)
            if self._interruption:
                break
        else:
            self._interruption = f"o Python caiu {_MOST_STARTS} vezes"
        return Outcome(self._best_results(), self._failures, self._interruption)

    def _listen(self, run: _Run) -> str | None:
        """Returns why the process stopped, or None if it got to the end."""
        allowance = self._limits.output_mib * MIB
        with suppress(OSError, ValueError):  # The line broke, or what came is not an event.
            run.child.jobs.write(encode(self._job))
            run.child.jobs.flush()
            while allowance > 0:
                line = run.child.events.readline(_LONGEST_EVENT)
                allowance -= len(line)
                event = _EVENT.validate_json(line, strict=True)
                if isinstance(event, Ended):
                    return _OUT_OF_MEMORY if event.out_of_memory else None
                self._take(event, run)
        return _CRASHED

    def _take(self, event: Began | Failed | Graded, run: _Run) -> None:
        exercises, cells = self._job.exercises, len(self._job.cells)
        match event:
            case Began(_, cell, exercise) if 0 <= cell <= cells and exercise in ("", *exercises):
                run.step = event
            case Failed(cell, "") if 0 <= cell < cells:
                self._failures.pop(cell, None)
            case Failed(cell, message) if 0 <= cell < cells:
                self._failures.setdefault(cell, clip(message, 300))
            case Graded(step, _, result) if result.titulo in exercises and _is_sound(result):
                self._graded[step] = event
                self._job.settled[step] = result
            case _:
                raise ValueError(event)

    def _leave_out(self, step: Began, reason: str, run: _Run) -> None:
        self._lost += run.seconds[_account(step)]
        if step.exercise:
            message = f"Enquanto eu conferia, seu código {reason}, e eu o interrompi."
            self._job.settled.setdefault(
                step.step, Result(step.exercise, "incorreto", 0, [message])
            )
        elif step.cell < len(self._job.cells):
            self._job.stopped[step.step] = reason
            self._failures[step.cell] = reason

    def watch(self) -> None:
        with self._lock:
            if (run := self._run) and not run.killed_for and (reason := self._over_a_limit(run)):
                run.killed_for = reason
                run.child.kill()

    def cancel(self) -> None:
        self._interruption = "a correção foi cancelada"
        self.watch()

    def _over_a_limit(self, run: _Run) -> str:
        processes, step, limits = family(run.child.process), run.step, self._limits
        lap = run.stopwatch.lap(processes)
        account = _account(step) if step else ""
        run.seconds[account] += lap
        self._spent += lap
        # Running the same cells again is our choice, so it is not charged, up to a point.
        charged = self._lost + sum(run.seconds.values())
        if max(charged, self._spent / 2, self.age() / _WORST_SLOWDOWN) > limits.seconds:
            self._interruption = f"a entrega passou de {limits.seconds:g} s"
        if self._interruption:
            return self._interruption
        if _over(processes, limits.memory_mib * MIB):
            return _OUT_OF_MEMORY
        if not processes or not _alive(processes[0]):  # An orphan may be holding the line open.
            return _CRASHED
        allowed = limits.cell_seconds + (_patience(step.exercise) if step else 0)
        if step and run.seconds[account] > allowed:
            run.overdue = step
            return f"não terminou em {allowed:g} s"
        return ""

    def _best_results(self) -> dict[str, Result]:
        candidates = {name: [self._absent(name)] for name in self._job.exercises}
        passed: dict[str, Result] = {}
        for graded in self._graded.values():
            result = graded.result
            # A spare copy of the untouched starter is no attempt, so it does not replace one.
            if graded.final or result.status == "pendente":
                candidates[result.titulo].insert(0, result)
            else:
                passed[result.titulo] = result
        for name, result in passed.items():
            candidates[name].insert(0, result)
        return {
            name: max(results, key=lambda result: (_RANK[result.status], result.nota))
            for name, results in candidates.items()
        }

    def _absent(self, name: str) -> Result:
        result = runner.missing(COURSE.find_exercise(name)[1])
        if self._interruption:
            return replace(result, mensagens=[f"Não cheguei a conferir: {self._interruption}."])
        return result


def _account(step: Began) -> int | str:
    return step.step if step.exercise else step.cell


def _patience(exercise: str) -> float:
    """The checks stop a Python loop themselves, with a better message, if given the time."""
    if not exercise:
        return 0
    seconds = [check.seconds for check in COURSE.find_exercise(exercise)[1].checks]
    return round(max(seconds) + sum(seconds) / 5)


def _is_sound(result: Result) -> bool:
    if result.status == "incorreto":
        return 0 <= result.nota < 1
    return result.nota == (result.status == "correto")


def _alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def _over(processes: list[psutil.Process], limit: int) -> bool:
    """The exact count, which splits shared pages, is slow: the rough one goes first."""
    if sum(_memory(each, "") for each in processes) <= limit:
        return False
    # The first process shares the preloaded libraries with the rest of the batch: they are free.
    return _memory(processes[0], "uss") + sum(_memory(p, "pss") for p in processes[1:]) > limit


def _memory(process: psutil.Process, measure: str) -> int:
    size = 0
    with suppress(psutil.Error):
        size = process.memory_info().rss
        if measure:
            size = getattr(process.memory_full_info(), measure, size)
    return size
