"""Running a check so that the learner's kernel outlives whatever the answer does.

The check runs on the caller's thread, as the learner's own cell would: a database connection or a
signal handler belongs to the thread that made it. A watchdog stops it with an exception.
"""

import contextvars
import ctypes
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Self, TypeVar

from grader.engine.learner_code import is_learners
from grader.engine.surroundings import muffled, outside_the_event_loop

T = TypeVar("T")

_TICK = 0.05
# Nearly every check ends sooner, and so never pays for being watched.
_UNWATCHED = 0.25
# A first import can take many seconds on a slow disk, and is not the learner's loop.
_IMPORT_ALLOWANCE = 60
_POLITE_STOPS = 5


class OutOfTime(Exception):
    """The work was stopped."""


class Stop(BaseException):
    """Raised inside the work's threads; `except Exception` does not catch it."""


class _ForcedStop(Stop):
    """For a loop that swallows `Stop` too: from here on, every line of the learner's raises."""

    def __init__(self) -> None:
        _mine_the_stack()


class _Mine:
    """A frame's trace function. Python drops one that raises, and this one then lays the next."""

    @staticmethod
    def __call__(frame: FrameType, event: str, value: object) -> None:
        if event == "line":
            _exploded.add(threading.get_ident())
            raise Stop

    def __del__(self) -> None:
        if threading.get_ident() in _exploded:
            _exploded.remove(threading.get_ident())
            _mine_the_stack()


_exploded: set[int] = set()


def _mine_the_stack() -> None:
    sys.settrace(lambda *_: None)
    for frame in _frames_of_the_work(sys._getframe()):
        if is_learners(frame.f_code) and not isinstance(frame.f_trace, _Mine):
            frame.f_trace = _Mine()


def _frames_of_the_work(top: FrameType) -> Iterator[FrameType]:
    for frame, _ in traceback.walk_stack(top):
        if frame.f_code is Guard.run.__code__:
            return
        yield frame


def stop_for_turn(turn: int) -> type[Stop]:
    """The first few let the learner's `finally` blocks run."""
    return Stop if turn < _POLITE_STOPS else _ForcedStop


def raise_in_thread(ident: int, stop: type[Stop]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(ident), ctypes.py_object(stop))


class Guard:
    """One thread that watches any number of works in turn: starting one costs more than a check."""

    def __init__(self) -> None:
        self._latest: _Watchdog | None = None
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()

    def run(self, work: Callable[[], T], seconds: float) -> T:
        """Return what `work` returns, or raise what it raises, or `OutOfTime`."""
        if not self._thread:  # Here, a failure to start it is weighed like any other in a check.
            thread = threading.Thread(target=self._patrol, daemon=True)
            thread.start()
            self._thread = thread
        self._latest = watchdog = _Watchdog(seconds)
        try:
            with muffled(), outside_the_event_loop(), watchdog.watching():
                try:
                    watchdog.armed = True
                    value = contextvars.copy_context().run(work)
                finally:
                    watchdog.armed = False
        except BaseException:
            if watchdog.verdict is None:
                raise
        if watchdog.verdict:
            raise watchdog.verdict from None
        return value

    def _patrol(self) -> None:
        while not self._closed.wait(_TICK):
            if self._latest and time.monotonic() - self._latest.began > _UNWATCHED:
                self._latest.watch()


class _Watchdog:
    def __init__(self, seconds: float) -> None:
        # Why the work is being stopped, if it is.
        self.verdict: type[BaseException] | None = None
        self.armed = False
        self.began = time.monotonic()
        self._seconds = seconds
        self._stop: type[Stop] = Stop
        self._worker = threading.get_ident()
        self._on_main_thread = threading.current_thread() is threading.main_thread()
        self._older = set(sys._current_frames())
        self._done = threading.Event()
        self._busy = threading.Lock()
        self._watched = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        tracer = sys.gettrace()
        usual = signal.signal(signal.SIGINT, self._interrupt) if self._on_main_thread else None
        try:
            yield
        finally:
            self._done.set()
            self.watch()  # Waits for the patrol to let go, and stops the threads that are left.
            if self.verdict:
                sys.settrace(tracer)
            if usual is not None:
                signal.signal(signal.SIGINT, usual)

    def _interrupt(self, *_: object) -> None:
        self.verdict = self.verdict or KeyboardInterrupt  # With none yet, the user pressed Stop.
        if self.armed:
            raise self._stop

    def watch(self) -> None:
        """Only the first call does anything, and the others wait for it."""
        with self._busy:
            if not self._watched:
                self._watched = True
                if not self._done.is_set():
                    self._count_down()
                self._stop_all()

    def _stop_all(self) -> None:
        turn = 0
        while self.verdict and (running := self._still_running()):
            self._stop = stop_for_turn(turn)
            turn += 1
            for ident in running:
                self._hit(ident)
            # A thread that is blocked in C does not die, but then it does no harm either.
            if self._done.wait(_TICK) and turn > 2 * _POLITE_STOPS:
                return
            if self._done.is_set():
                threading.Event().wait(_TICK / 5)

    def _count_down(self) -> None:
        import psutil

        from grader.stopwatch import Stopwatch, family

        stopwatch = Stopwatch()
        stopwatch.lap(family(psutil.Process()))
        left = {False: self._seconds, True: _IMPORT_ALLOWANCE}
        while not self.verdict and not self._done.wait(_TICK):
            codes = (code for stack in _stacks().values() for code in stack)
            importing = any(code.co_name == "_find_and_load" for code in codes)
            left[importing] -= stopwatch.lap(family(psutil.Process()))
            if min(left.values()) <= 0 and self.armed:
                self.verdict = OutOfTime

    def _still_running(self) -> list[int]:
        # An agent runs its tools in threads of its own, and the loop may be in one of those.
        others = [
            ident
            for ident, stack in _stacks().items()
            if ident not in self._older and any(map(is_learners, stack))
        ]
        return others + [self._worker] * self.armed

    def _hit(self, ident: int) -> None:
        # Only a signal ends a sleep or a wait, and only the main thread takes one.
        if ident != self._worker or not self._on_main_thread:
            raise_in_thread(ident, self._stop)
        elif sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            signal.pthread_kill(ident, signal.SIGINT)


def _stacks() -> dict[int, list[CodeType]]:
    return {
        ident: [frame.f_code for frame in _frames_of_the_work(top)]
        for ident, top in sys._current_frames().items()
        if ident != threading.get_ident()
    }
