"""Running a check so that the learner's kernel outlives whatever the answer does.

The check runs in a thread, and is stopped by an exception raised inside that thread. That needs no
signal, so it works on Windows, and it leaves the notebook's event loop free for async answers.
"""

import builtins
import ctypes
import io
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from types import CodeType
from typing import NoReturn, TypeVar

from grader.engine.learner_code import is_learners

T = TypeVar("T")

_TICK = 0.05
# A first import can take many seconds on a slow disk, and is not the learner's loop.
_IMPORT_ALLOWANCE = 60


class OutOfTime(Exception):
    """The work was stopped."""


class Stop(BaseException):
    """Raised inside the work's threads; `except Exception` does not catch it."""


class _Park(Stop):
    """For a loop that swallows `Stop` too: the thread that builds this one sleeps for good."""

    def __init__(self) -> None:
        threading.Event().wait()


class AskedForInput(BaseException):
    """Nobody is at the keyboard during a check."""


class _Sink(io.StringIO):
    """Keeps the start of what is printed and drops the rest."""

    encoding = "utf-8"

    def write(self, text: str) -> int:
        if self.tell() < 2_000:
            super().write(text[:2_000])
        return len(text)


def printed() -> str:
    """What the running check has printed so far."""
    return sys.stdout.getvalue() if isinstance(sys.stdout, _Sink) else ""


def run_guarded(work: Callable[[], T], seconds: float) -> T:
    """Return what `work` returns, or raise what it raises, or `OutOfTime`."""
    values: list[T] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            values.append(work())
        except BaseException as error:
            errors.append(error)

    older = set(sys._current_frames())
    worker = threading.Thread(target=attempt, daemon=True)
    with _muffled():
        worker.start()
        try:
            _wait(worker, seconds)
        except (OutOfTime, KeyboardInterrupt):
            _stop(worker, older)
            raise
    if errors:
        raise errors[0]
    return values[0]


def _wait(worker: threading.Thread, seconds: float) -> None:
    worker.join(_TICK)
    if not worker.is_alive():
        return
    import psutil  # Only the rare check that outlasts a tick pays for these.

    from grader.stopwatch import Stopwatch, family

    stopwatch = Stopwatch()
    stopwatch.lap(family(psutil.Process()))
    left = {False: seconds, True: _IMPORT_ALLOWANCE}
    while min(left.values()) > 0:
        worker.join(_TICK)
        if not worker.is_alive():
            return
        codes = (code for stack in _stacks().values() for code in stack)
        importing = any(code.co_name == "_find_and_load" for code in codes)
        left[importing] -= stopwatch.lap(family(psutil.Process()))
    raise OutOfTime


def _stacks() -> dict[int, list[CodeType]]:
    return {
        ident: [frame.f_code for frame, _ in traceback.walk_stack(top)]
        for ident, top in sys._current_frames().items()
        if ident != threading.get_ident()
    }


def _stop(worker: threading.Thread, older: set[int]) -> None:
    # An agent runs its tools in threads of its own, and the loop may be in one of those.
    for signal in [Stop] * 10 + [_Park]:
        running = [
            ident
            for ident, stack in _stacks().items()
            if ident == worker.ident or (ident not in older and any(map(is_learners, stack)))
        ]
        if not running:
            return
        for ident in running:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(ident), ctypes.py_object(signal)
            )
        worker.join(0.02)


def refuse_input(*_: object, **__: object) -> NoReturn:
    raise AskedForInput


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextmanager
def _muffled() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(_Sink()))
        stack.enter_context(redirect_stderr(_Sink()))
        stack.enter_context(_replaced(builtins, "input", refuse_input))
        # A script's `exit()` closes standard input on its way out.
        stack.enter_context(_replaced(sys, "stdin", io.StringIO()))
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        if shell is not None:
            stack.enter_context(_replaced(shell.display_pub, "publish", lambda *_, **__: None))
            # A notebook's `exit()` raises nothing: it asks the kernel to shut down.
            if hasattr(shell, "ask_exit"):
                stack.enter_context(_replaced(shell, "ask_exit", sys.exit))
        yield
