"""The learner's code running in the background, so that it can wait for a click and be stopped."""

import asyncio
import inspect
import sys
import threading
import time
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar, copy_context
from typing import Any, TextIO, TypeVar

from grader.engine.guard import Stop, raise_in_thread, stop_for_turn
from grader.engine.learner_code import is_learners

T = TypeVar("T")

current_job: ContextVar["Job | None"] = ContextVar("job", default=None)
WORKING = "Rodando…"
_MOST_PRINTED = 2_000


class Job:
    """`outcome` gets what `work` returns. Meanwhile the work may `ask` things of the notebook."""

    def __init__(self) -> None:
        self.stopped = False
        self.doing = WORKING
        self.printed = ""
        # What the course says of a live service: that it waits out a rate limit, for one.
        self.notices: list[str] = []
        # What a hand-written cycle's tools returned, until it tells the model.
        self.untold: list[Any] = []
        self.outcome: Future[Any] = Future()
        self._questions: list[tuple[Any, Future[Any]]] = []
        self._changed = threading.Condition()
        self._threads: set[threading.Thread] = set()
        self._tasks: list[asyncio.Task[Any]] = []

    def start(self, work: Callable[[], object]) -> None:
        if not isinstance(sys.stdout, _JobOutput):
            sys.stdout = _JobOutput(sys.stdout)
        self.outcome = self.in_thread(work)
        self.outcome.add_done_callback(lambda _: self._notify())

    def in_thread(self, work: Callable[[], T]) -> Future[T]:
        """A daemon thread, because a pool's would keep the kernel from shutting down."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            current_job.set(self)
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

        thread = threading.Thread(target=copy_context().run, args=[run], daemon=True)
        self._threads.add(thread)
        thread.start()
        return future

    def claim_thread(self) -> None:
        self._threads.add(threading.current_thread())

    def completed(self, value: Any) -> Any:
        """The value, awaited if it has to be. The loop is the job's own, not the notebook's."""

        async def wait(awaitable: Awaitable[Any]) -> Any:
            self._tasks += asyncio.all_tasks()
            pool = ThreadPoolExecutor(initializer=self.claim_thread)
            asyncio.get_running_loop().set_default_executor(pool)
            return await awaitable

        return asyncio.run(wait(value)) if inspect.isawaitable(value) else value

    def go_on(self) -> None:
        if self.stopped:
            raise Stop

    def ask(self, question: object) -> Any:
        """Blocks the work until `answer` is called."""
        reply: Future[Any] = Future()
        with self._changed:
            self.go_on()
            self._questions.append((question, reply))
            self._changed.notify_all()
        return reply.result()

    @property
    def question(self) -> Any:
        return self._questions[0][0] if self._questions else None

    def answer(self, value: object) -> None:
        self._questions.pop(0)[1].set_result(value)

    def wait(self, seconds: float | None) -> None:
        """Until the work ends or asks something."""
        with self._changed:
            self._changed.wait_for(lambda: self._questions or self.outcome.done(), seconds)

    def _notify(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def stop(self) -> bool:
        """False if the learner's code has yet to notice, being in a long call."""
        with self._changed:
            self.stopped = True
            while self._questions:
                self._questions.pop()[1].set_exception(Stop())
        for task in self._tasks:
            with suppress(RuntimeError):  # The loop has closed.
                task.get_loop().call_soon_threadsafe(task.cancel)
        for turn in range(10):
            time.sleep(0.01)
            if not (busy := self._in_learners_code()):
                return True
            for ident in busy:
                raise_in_thread(ident, stop_for_turn(turn))
        return False

    def _in_learners_code(self) -> list[int]:
        ours = {thread.ident for thread in self._threads.copy() if thread.is_alive()}
        return [
            ident
            for ident, top in sys._current_frames().items()
            if ident in ours and any(is_learners(f.f_code) for f, _ in traceback.walk_stack(top))
        ]


class _JobOutput:
    """Keeps what a job prints with the job. Outside a cell, a notebook would show it nowhere."""

    def __init__(self, stream: TextIO | Any) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        if (job := current_job.get()) is None:
            return self._stream.write(text)
        job.printed = (job.printed + text)[:_MOST_PRINTED]
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
