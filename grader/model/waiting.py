"""Waiting for a service in view of the learner, who can stop the wait."""

import asyncio
import signal
import threading
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

from grader.model.refusals import LiveError
from grader.settings import running_shell

T = TypeVar("T")

# Where progress is told. A widget sets its own, since what its work prints would be lost.
reporter: ContextVar[Callable[[str], None] | None] = ContextVar("reporter", default=None)
_GLANCE_SECONDS = 0.1
_stops = 0


class Stopped(LiveError):
    def __init__(self, message: str = "Você interrompeu a espera pelo modelo.") -> None:
        super().__init__(message)


def tell(text: str) -> None:
    (reporter.get() or print)(text)


def pause(seconds: float) -> None:
    before, deadline = _stops, time.monotonic() + seconds
    while time.monotonic() < deadline:
        time.sleep(_GLANCE_SECONDS)
        if _stops != before:
            raise Stopped


async def pause_async(seconds: float) -> None:
    await stoppable(asyncio.sleep(seconds))


async def stoppable(work: Awaitable[T]) -> T:
    before, task = _stops, asyncio.ensure_future(work)
    try:
        while not task.done():
            await asyncio.wait([task], timeout=_GLANCE_SECONDS)
            # A widget's work has a button of its own.
            if _stops != before and not reporter.get():
                raise Stopped
        return task.result()
    finally:
        task.cancel()


def heed_the_stop_button() -> None:
    """Stop reaches neither the threads of `batch` nor, in ipykernel 7, an `await`."""
    shell = running_shell()
    if shell and _count_stops not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _count_stops)
        _count_stops()


def _count_stops(*_: object) -> None:
    # The kernel sets its handler anew for each cell.
    handler = signal.getsignal(signal.SIGINT)
    if callable(handler) and threading.current_thread() is threading.main_thread():
        signal.signal(
            signal.SIGINT, handler if isinstance(handler, _Counting) else _Counting(handler)
        )


class _Counting:
    def __init__(self, handler: Callable[..., object]) -> None:
        self._handler = handler

    def __call__(self, *received: object) -> None:
        global _stops
        _stops += 1
        self._handler(*received)
