"""What checks of async answers share."""

import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

BLOCKING = (
    "`invoke` segura o laço de eventos até a resposta chegar, mesmo dentro de `async def`. "
    "Use `ainvoke`, com `await`."
)
MISSING_AWAIT = "Isso é um trabalho por terminar, e não o resultado dele: falta um `await`."


@contextmanager
def unawaited_in_silence() -> Iterator[None]:
    """Python warns, in English, of each coroutine never awaited; the card says it better."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        try:
            yield
        except Exception as error:
            # The traceback would keep those coroutines, and their warning, for some later cell.
            traceback.clear_frames(getattr(error, "error", error).__traceback__)
            raise
