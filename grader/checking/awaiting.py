"""The slips of a first day with async, told apart by the exceptions that they raise."""

import re
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

BLOCKING = (
    "`invoke` segura o laço de eventos até a resposta chegar, mesmo dentro de `async def`. "
    "Use `ainvoke`, com `await`."
)
MISSING_AWAIT = "Isso é um trabalho por terminar, e não o resultado dele: falta um `await`."
_NO_STAR = (
    "`gather` recebe as corrotinas uma a uma, ainda sem `await`. Para abrir uma lista, use o "
    "asterisco: `asyncio.gather(*lista)`."
)
_AWAITED_TOO_SOON = (
    "`gather` recebeu resultados prontos: os `await` rodaram antes dele, em sequência. Monte a "
    "lista sem `await` e espere só pelo `gather`."
)

_CAUSES = {
    r"cannot be called from a running event loop|loop is already running|another loop is running": (
        "Já existe um laço de eventos rodando, como no notebook. Em vez de abrir outro, declare a "
        "função com `async def` e use `await`."
    ),
    r"'(coroutine|_GatheringFuture|_asyncio\.(Task|Future)|Task)' object|await wasn't used"
    r"|Result is not set|of type 'coroutine'|not \"coroutine\"": (
        "Você usou um trabalho por terminar como se fosse o resultado dele: falta um `await` "
        "antes. Se ele já está lá, confira os parênteses: `(await algo)[...]`."
    ),
    r"Task got bad yield": _NO_STAR,
    r"can't be used in 'await'|can't be awaited": (
        "`await` só vale para uma corrotina ou uma tarefa de cada vez. Para uma lista delas, use "
        "`asyncio.gather`."
    ),
}


def async_slip(error: BaseException) -> str:
    """The next step for an exception that comes of misusing async; empty for any other."""
    if isinstance(error, ExceptionGroup):
        return async_slip(error.exceptions[0])
    frames = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
    if "gather" in frames and isinstance(error, TypeError):
        return _AWAITED_TOO_SOON if "'dict'" in str(error) else _NO_STAR
    return next((step for sign, step in _CAUSES.items() if re.search(sign, str(error))), "")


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
