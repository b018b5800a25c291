"""Whether an answer has its requests in flight together, told without timing them.

The scripted model holds every reply until all the requests have arrived. An answer that waits for
one before sending the next leaves its event loop with nothing to do, which ends the hold at once.
"""

import asyncio
import inspect
import selectors
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from grader.checking import Mistake, Turn, kind_of

_POLL = 0.005


@dataclass(eq=False)
class _Job:
    """Work that the loop gave to a thread; `thread` is set while it runs."""

    thread: int | None = None


class _WatchedLoop(asyncio.SelectorEventLoop):
    """Calls `on_idle` with its unfinished jobs whenever it has nothing else to do.

    A timer further off than `longest_pause` is a deadline, and not a pause before more work.
    """

    def __init__(self, on_idle: Callable[[set[_Job]], None], longest_pause: float) -> None:
        jobs = self._jobs = set[_Job]()

        class Selector(selectors.DefaultSelector):
            def select(self, timeout: float | None = None) -> Any:
                if timeout is not None and timeout <= longest_pause:
                    return super().select(timeout)
                events = super().select(0)
                if not events:
                    on_idle(jobs)
                return events or super().select(_POLL)

        super().__init__(Selector())
        # The card names a task that was never awaited; the loop's own log would be noise.
        self.set_exception_handler(lambda *_: None)

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Any:  # type: ignore[override]
        job = _Job()

        def work() -> Any:
            job.thread = threading.get_ident()
            try:
                return func(*args)
            finally:
                job.thread = None

        future = super().run_in_executor(executor, work)
        self._jobs.add(job)
        future.add_done_callback(lambda _: self._jobs.remove(job))
        return future


class Gate:
    """Holds replies until `size` requests are waiting, then lets the last one out first.

    `patience` is for an answer that queues its requests where the loop cannot see, as in a pool
    of one thread: the gate opens after that many seconds with no new request.
    """

    def __init__(self, size: int, patience: float) -> None:
        self.returned: Any = None
        self.together = 0
        # `invoke` was called on the loop's own thread.
        self.blocked_the_loop = False
        self.held_on_the_loop = False
        self._size = size
        self._patience = patience
        self._loop_thread = threading.get_ident()
        self._lock = threading.RLock()
        self._is_open = False
        self._held: list[Future[None]] = []
        self._held_threads: set[int] = set()

    def hold(self, turn: Turn) -> Awaitable[Turn]:
        """For a script's `respond`."""
        return self._wait(turn, caller=threading.get_ident())

    def run(self, function: Callable[..., Any], *args: Any) -> None:
        """Await the learner's function, in the thread that made this gate.

        Its value goes to `returned`: `call` would await a coroutine returned by mistake.
        """

        async def main() -> None:
            try:
                self.returned = await _coroutine_of(function, *args)
            finally:
                self._open()

        self._loop = _WatchedLoop(self._open_if_stuck, longest_pause=self._patience / 2)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(main())

    def loop_responds(self) -> bool:
        """From another thread: False if the answer holds its loop still while it waits for this."""
        responded = threading.Event()
        self._loop.call_soon_threadsafe(responded.set)
        return threading.get_ident() == self._loop_thread or responded.wait(self._patience)

    async def _wait(self, turn: Turn, caller: int) -> Turn:
        # Under `invoke`, the script awaits this in another thread while the caller stands still.
        caller_stands_still = caller != threading.get_ident()
        release = Future[None]()
        with self._lock:
            blocks = caller_stands_still and caller == self._loop_thread
            self.blocked_the_loop |= blocks
            if self._is_open:
                return turn
            self._held.append(release)
            self.together = len(self._held)
            self.held_on_the_loop |= caller == self._loop_thread
            if caller_stands_still:
                self._held_threads.add(caller)
            if blocks or self.together == self._size:
                self._open()
            place = self.together
        released = asyncio.wrap_future(release)
        try:
            await asyncio.wait([released], timeout=self._patience)
            if place == self.together:
                self._open()
            await released
        finally:
            released.cancel()
        return turn

    def _open_if_stuck(self, jobs: set[_Job]) -> None:
        with self._lock:
            # A thread that the loop did not start may have siblings still on their way.
            accounted_for = jobs or self.held_on_the_loop
            if accounted_for and all(job.thread in self._held_threads for job in jobs):
                self._open()

    def _open(self) -> None:
        with self._lock:
            self._is_open = True
            while self._held:
                release = self._held.pop()
                if release.set_running_or_notify_cancel():
                    release.set_result(None)


def _coroutine_of(function: Callable[..., Any], *args: Any) -> Awaitable[Any]:
    value = function(*args)
    if inspect.isawaitable(value):
        return value
    if inspect.isasyncgen(value):
        raise Mistake("Sua função usa `yield`, e o enunciado pede um resultado só, com `return`.")
    raise Mistake(
        f"Sua função é um `def` comum: devolveu {kind_of(value)}, que não aceita `await`.",
        "Uma função async se declara com `async def`.",
    )
