"""What checks of async answers share."""

import inspect
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from grader.engine.crash import Crash
from grader.engine.evidence import latest_call
from grader.engine.learner_code import is_learners

MISSING_AWAIT = "Isso é um trabalho por terminar, e não o resultado dele: falta um `await`."


@contextmanager
def unawaited_in_silence() -> Iterator[None]:
    """Python warns, in English, of each coroutine never awaited; the card says it better."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        try:
            yield
        except Crash as crash:
            _close_those_kept_by(crash.error)
            raise
        finally:
            if swallowed := latest_call().swallowed:
                _close_those_kept_by(swallowed[0])


def _close_those_kept_by(error: BaseException) -> None:
    """A traceback would keep its coroutines, and their warning, for some later cell."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if is_learners(frame.f_code) or frame.f_code.co_name == "gather":
            _close(frame.f_locals.values(), depth=2)


def _close(values: Iterable[object], depth: int) -> None:
    for value in values:
        if inspect.iscoroutine(value) and inspect.getcoroutinestate(value) == inspect.CORO_CREATED:
            value.close()
        elif depth and isinstance(value, list | tuple | set | dict):
            _close(value.values() if isinstance(value, dict) else value, depth - 1)
