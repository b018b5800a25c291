"""Making two simultaneous calls meet at the worst moment, every time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# An answer with a lock of its own keeps the second call from ever arriving.
_SECONDS_FOR_THE_OTHER = 0.5


@contextmanager
def reads_before_writes() -> Iterator[None]:
    """Of two threads started in the block, neither writes to SQLite until both are about to."""
    meeting, arrived = threading.Barrier(2), set()

    def before_statement(sql: str) -> None:
        thread = threading.get_ident()
        if thread not in arrived and not sql.lstrip().upper().startswith(("SELECT", "PRAGMA")):
            arrived.add(thread)
            with suppress(threading.BrokenBarrierError):
                meeting.wait(_SECONDS_FOR_THE_OTHER)

    def before_call(frame: object, event: str, function: object) -> None:
        # A profiler sees every connection, however the answer imported `connect`.
        if event == "c_call" and isinstance(
            connection := getattr(function, "__self__", None), sqlite3.Connection
        ):
            with suppress(sqlite3.ProgrammingError):  # It is closed, or another thread's.
                connection.set_trace_callback(before_statement)

    usual = threading.getprofile()
    threading.setprofile(before_call)
    try:
        yield
    finally:
        threading.setprofile(usual)
