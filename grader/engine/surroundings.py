"""What a check runs in: no screen, no keyboard, and no event loop of the notebook's."""

import builtins
import getpass
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import NoReturn

from grader.settings import running_shell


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
def muffled() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(_Sink()))
        stack.enter_context(redirect_stderr(_Sink()))
        stack.enter_context(_replaced(builtins, "input", refuse_input))
        stack.enter_context(_replaced(getpass, "getpass", refuse_input))
        # A script's `exit()` closes standard input on its way out.
        stack.enter_context(_replaced(sys, "stdin", io.StringIO()))
        shell = running_shell()
        if shell is not None:
            stack.enter_context(_replaced(shell.display_pub, "publish", lambda *_, **__: None))
            # A notebook's `exit()` raises nothing: it asks the kernel to shut down.
            if hasattr(shell, "ask_exit"):
                stack.enter_context(_replaced(shell, "ask_exit", sys.exit))
        yield


@contextmanager
def outside_the_event_loop() -> Iterator[None]:
    """The notebook's loop waits for the cell, so meanwhile an async answer may run on another."""
    asyncio = sys.modules.get("asyncio")
    loop = asyncio and asyncio._get_running_loop()
    with ExitStack() as stack:
        if asyncio and loop:
            if task := asyncio.current_task():
                asyncio._leave_task(loop, task)
                stack.callback(asyncio._enter_task, loop, task)
            asyncio._set_running_loop(None)
            stack.callback(asyncio._set_running_loop, loop)
            stack.callback(asyncio.set_event_loop, loop)
        yield
