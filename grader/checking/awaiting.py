"""What checks of async answers share."""

import inspect
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from grader.engine.crash import Crash
from grader.engine.evidence import latest_call
from grader.engine.exercise import Mistake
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


@contextmanager
def naming_early_calls() -> Iterator[None]:
    """Give the cause when a thread was handed a result, and crashed on trying to call it."""
    try:
        yield
    except Crash as crash:
        frames = traceback.walk_tb(crash.error.__traceback__)
        modules = [frame.f_globals.get("__name__", "") for frame, _ in frames]
        # A check may wrap what the pool runs.
        outside = [each for each in modules if not each.startswith("grader.course.")]
        in_the_pool = outside[-1] == "concurrent.futures.thread"
        if not (in_the_pool and "object is not callable" in str(crash.error)):
            raise
        cause = (
            "A thread recebeu o resultado de uma chamada que já tinha acontecido. Ela precisa "
            "receber a função e os argumentos separados: `asyncio.to_thread(funcao, x, y)`, e não "
            "`asyncio.to_thread(funcao(x, y))`."
        )
        raise Mistake(crash.seen, cause, evidence=False) from None
