"""What checks of async answers share."""

import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from grader.engine.crash import Crash
from grader.engine.symptoms import cause_of

MISSING_AWAIT = "Isso é um trabalho por terminar, e não o resultado dele: falta um `await`."


@contextmanager
def unawaited_in_silence() -> Iterator[None]:
    """Python warns, in English, of each coroutine never awaited; the card says it better."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        try:
            yield
        except Crash as crash:
            # The frames would keep those coroutines, and their warning, for some later cell.
            # They also hold what proves a cause, so that is read first.
            crash.cause = cause_of(crash.error) or crash.cause
            traceback.clear_frames(crash.error.__traceback__)
            raise
