"""How long an answer means to wait, read from the timeouts that it sets, without waiting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def _watched(owner: type, name: str, note: Callable[[Any, Any], None]) -> Iterator[None]:
    method, inherited = getattr(owner, name), name not in vars(owner)

    def noting(self: object, value: object, *args: Any, **options: Any) -> Any:
        note(self, value)
        return method(self, value, *args, **options)

    setattr(owner, name, noting)
    try:
        yield
    finally:
        delattr(owner, name) if inherited else setattr(owner, name, method)


def patience(fetch: Callable[[], object]) -> float:
    """In seconds, or 0 if it set no timeout. A guess: let it choose a test, never a verdict."""
    import asyncio
    import socket

    reads: list[float | None] = []
    timers: list[float] = []
    with (
        _watched(socket.socket, "settimeout", lambda _, seconds: reads.append(seconds)),
        _watched(
            asyncio.BaseEventLoop, "call_at", lambda loop, at: timers.append(at - loop.time())
        ),
    ):
        fetch()
    # A socket's last timeout is the one for the reply. A loop's shorter timers are for connecting.
    return min(filter(None, [*reads[-1:], max(timers, default=0)]), default=0)
