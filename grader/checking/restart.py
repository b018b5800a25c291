"""What a restart changes for an answer that has to give the same identifier again."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from grader.engine.exercise import Mistake

_SALTED = "Seu código usa o `hash` de um texto, que muda cada vez que o Python reinicia."


def _in_another_process(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_in_another_process, value))
    # Python salts the hash of text anew in each process, and never that of a number.
    return (value, "outro processo") if isinstance(value, str | bytes) else value


@contextmanager
def as_after_a_restart(answer: Any) -> Iterator[None]:
    """Meanwhile, `hash` of a text gives the answer's code another number, as it would tomorrow."""
    names = getattr(inspect.unwrap(answer), "__globals__", {})
    if "hash" in names:  # The learner's own.
        yield
        return
    salted = False

    def other_hash(value: object) -> int:
        nonlocal salted
        other = hash(_in_another_process(value))
        salted |= other != hash(value)
        return other

    names["hash"] = other_hash
    try:
        yield
    except Mistake as mistake:
        mistake.cause = _SALTED if salted else mistake.cause
        raise
    finally:
        names.pop("hash", None)
