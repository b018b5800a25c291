"""A button whose work waits on a service: it shows progress, runs once, and can be cancelled."""

import asyncio
import queue
import threading
import time
from collections.abc import Awaitable, Callable
from typing import Any

import ipywidgets

from grader import settings
from grader.errors import CourseError
from grader.model import waiting
from grader.text import summary_of
from grader.views.html import View, note
from grader.views.widget import announced

DOUBLE_CLICK_SECONDS = 0.5


def runs_in_background() -> bool:
    """Colab shows no change to a widget while its kernel is idle, so there the click must last."""
    return hasattr(settings.running_shell(), "kernel") and not settings.on_colab()


class CancellableButton:
    """A click calls `begin`, which reads the fields and returns the work, done on its own loop.

    The work touches no widget: it reports through `waiting.tell` and returns what to show.
    `refresh` is then called where widgets may be changed. `failed` titles any other ending.
    """

    def __init__(
        self,
        label: str,
        begin: Callable[[], Awaitable[View]],
        refresh: Callable[[], None],
        failed: str,
    ) -> None:
        self.button = ipywidgets.Button(
            description=label, button_style="primary", layout={"width": "auto"}
        )
        self.cancel = ipywidgets.Button(
            description="Cancelar", layout={"width": "auto", "display": "none"}
        )
        self.status = ipywidgets.HTML()
        self.box = ipywidgets.VBox([ipywidgets.HBox([self.button, self.cancel]), self.status])
        self.running = False
        self._begin, self._refresh, self._failed = begin, refresh, failed
        self._ended_at = float("-inf")
        self._cancelled = threading.Event()
        self.button.on_click(self._click)
        self.cancel.on_click(lambda _: self._cancelled.set())

    def _click(self, _: object) -> None:
        # The second click of two may be delivered only when the first one's work has ended.
        if self.running or time.monotonic() - self._ended_at < DOUBLE_CLICK_SECONDS:
            return
        try:
            work = self._begin()
        except CourseError as error:
            self._show(note("bad", self._failed, str(error)), True)
            return
        self.running, self._cancelled = True, threading.Event()
        updates: queue.SimpleQueue[tuple[View, bool]] = queue.SimpleQueue()
        show = self._show if runs_in_background() else lambda *update: updates.put(update)
        self._show(self._progress("Falando com o modelo…"), False)
        threading.Thread(target=asyncio.run, args=[self._run(work, show)], daemon=True).start()
        while self.running and not runs_in_background():
            try:
                self._show(*updates.get())
            except KeyboardInterrupt:
                self._cancelled.set()

    async def _run(self, work: Awaitable[View], show: Callable[[View, bool], Any]) -> None:
        cancelled = self._cancelled

        def report(text: str) -> None:
            # Ends a download too, which goes on in a thread that no cancellation reaches.
            if cancelled.is_set():
                raise waiting.Stopped
            show(self._progress(text), False)

        waiting.reporter.set(report)
        task = asyncio.ensure_future(work)
        while not task.done():
            await asyncio.wait([task], timeout=0.05)
            if cancelled.is_set():
                task.cancel()
        try:
            outcome = task.result()
        except (asyncio.CancelledError, waiting.Stopped):
            outcome = note("neutral", self._failed, "Você cancelou.")
        except Exception as error:
            reason = str(error) if isinstance(error, CourseError) else summary_of(error)
            outcome = note("bad", self._failed, reason)
        self._ended_at = time.monotonic()
        show(outcome, True)

    def _progress(self, text: str) -> View:
        how = "Para cancelar, use o menu Ambiente de execução → Interromper execução."
        return note("neutral", text, *([how] if settings.on_colab() else []))

    def _show(self, view: View, ended: bool) -> None:
        self.status.value = announced(view.html)
        self.cancel.layout.display = None if runs_in_background() and not ended else "none"
        self.button.disabled = self.running = not ended
        self._refresh()
