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

from grader.classroom.protocol import MIB, Began, Ended, Event, SubmissionJob, encode
from grader.classroom.running.launch import Child, Launcher
from grader.classroom.running.outcome import Outcome, Transcript
from grader.engine.lesson import Lesson
from grader.stopwatch import LONGEST_LAP, Stopwatch, family

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])
_MOST_STARTS = 20
# Checks and fresh starts are our choice, so they are not charged, up to this many times the limit.
_MOST_UNCHARGED = 5
# The plain clock ends a submission that somehow keeps the stopwatch from counting.
_WORST_SLOWDOWN = 30
_LONGEST_EVENT = 64 * 1024
_CRASHED = "derrubou o Python"
_OUT_OF_MEMORY = "passou do limite de memória"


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

    def __init__(self, lesson: Lesson, job: SubmissionJob) -> None:
        self._lesson = lesson
        self._job = job
        self._limits = job.limits
        self._run: _Run | None = None
        self._interruption = ""
        # Seconds in the cells that were stopped, in every run together, and by the plain clock.
        self._lost = self._spent = self._elapsed = 0.0
        self._began: float | None = None
        self._watched = time.monotonic()
        self._lock = threading.Lock()

    def age(self) -> float:
        """Seconds since its first process was ready."""
        return 0 if self._began is None else time.monotonic() - self._began

    def resting(self) -> bool:
        """Whether it was asleep when last watched. Only Linux can tell."""
        run = self._run
        return sys.platform == "linux" and run is not None and run.stopwatch.resting

    def run(self, launcher: Launcher) -> Outcome:
        transcripts = [self._to_the_end(launcher)]
        # What ran past an error may have spoilt an answer, so the kernel's own way is tried too.
        if transcripts[0].may_be_below_the_kernel() and not self._interruption:
            self._job = replace(self._job, forgiving=False)
            transcripts.append(self._to_the_end(launcher))
        return Outcome.of(transcripts, self._interruption)

    def _to_the_end(self, launcher: Launcher) -> Transcript:
        transcript = Transcript(self._job)
        for _ in range(_MOST_STARTS):
            with launcher.started(self._lesson.number) as child:
                self._began = self._began or time.monotonic()
                self._run = run = _Run(child)
                reason = self._listen(run, transcript)
                with self._lock:
                    self._run = None
                blameless = reason is not None and child.orphaned()
            if reason is None:
                self._interruption = ""
                return transcript
            if self._interruption:
                return transcript
            # The last events may have been read only after the watchdog saw the process go down.
            if (step := run.overdue or run.step) and not blameless:
                self._lost += 0 if step.exercise else run.seconds[step.cell]
                self._job.stopped[step.step] = run.killed_for or reason
                transcript.stopped(step, run.killed_for or reason)
        self._interruption = f"o Python caiu {_MOST_STARTS} vezes"
        return transcript

    def _listen(self, run: _Run, transcript: Transcript) -> str | None:
        """Returns why the process stopped, or None if it got to the end."""
        with suppress(OSError, ValueError):  # The line broke, or what came is not an event.
            run.child.jobs.write(encode(self._job))
            run.child.jobs.flush()
            while not transcript.is_full():
                line = run.child.events.readline(_LONGEST_EVENT)
                event = _EVENT.validate_json(line, strict=True)
                if isinstance(event, Ended):
                    return _OUT_OF_MEMORY if event.out_of_memory else None
                transcript.take(event, len(line))
                if isinstance(event, Began):
                    run.step = event
            self._interruption = "a entrega chamou o corretor ou falhou vezes demais"
        return _CRASHED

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
        account = (step.step if step.exercise else step.cell) if step else ""
        run.seconds[account] += lap
        self._spent += lap
        before, self._watched = self._watched, time.monotonic()
        self._elapsed += min(self._watched - before, LONGEST_LAP)
        in_cells = self._lost + sum(s for of, s in run.seconds.items() if isinstance(of, int))
        shares = in_cells, self._spent / _MOST_UNCHARGED, self._elapsed / _WORST_SLOWDOWN
        if max(shares) > limits.seconds:
            self._interruption = f"a entrega passou de {limits.seconds:g} s"
        if self._interruption:
            return self._interruption
        if _over(processes, limits.memory_mib * MIB):
            return _OUT_OF_MEMORY
        if not processes or not _alive(processes[0]):  # An orphan may be holding the line open.
            return _CRASHED
        allowed = limits.cell_seconds + (self._patience(step.exercise) if step else 0)
        if step and run.seconds[account] > allowed:
            run.overdue = step
            return f"não terminou em {allowed:g} s"
        return ""

    def _patience(self, exercise_id: str) -> float:
        """The checks stop a Python loop themselves, with a better message, if given the time."""
        exercises = (each for each in self._lesson.exercises if each.id == exercise_id)
        return sum(check.seconds for each in exercises for check in each.checks)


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
