"""What a restart takes from an answer: whatever it kept only in memory."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from grader.checking import is_learners, names_used, reachable

# An answer that names one of these may have a file from which a real restart would reload it all.
_DISK = {"open", "write_text", "write_bytes", "connect", "execute", "dump", "sync"}


@contextmanager
def forgotten_afterwards(answer: object) -> Iterator[None]:
    """On the way out, the answer's dictionaries, lists, sets and caches lose what they gained."""
    found: list[Any] = reachable(answer)
    functions = [f for f in found if isinstance(f, FunctionType) and is_learners(f.__code__)]
    if _DISK & names_used(answer):
        yield
        return
    found += reachable([vars(function) for function in functions])[1:]
    kept = [(each, copy.copy(each)) for each in found if isinstance(each, dict | list | set)]
    try:
        yield
    finally:
        for container, before in kept:
            if len(container) != len(before):
                _refill(container, before)
        for each in found:
            if hasattr(type(each), "cache_clear"):
                each.cache_clear()


def _refill(container: Any, contents: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(contents)
