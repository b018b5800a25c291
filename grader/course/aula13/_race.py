"""Making two simultaneous calls meet at the worst moment, every time."""

import re
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# An answer with a lock of its own keeps the second call from ever arriving.
_SECONDS_FOR_THE_OTHER = 0.5
# A plain `BEGIN` locks nothing. Had they met there, one could finish before the other had read.
_NO_WRITE = re.compile(r"\s*(SELECT|PRAGMA|BEGIN(?!\s+(IMMEDIATE|EXCLUSIVE)))", re.IGNORECASE)


class Race:
    def __init__(self) -> None:
        self.over = False
        self._meeting = threading.Barrier(2)
        self._arrived: set[int] = set()

    def meet(self) -> None:
        """Called before each write, and before any other effect that should wait as they do."""
        if len(self._arrived) < 2 and (thread := threading.get_ident()) not in self._arrived:
            self._arrived.add(thread)
            with suppress(threading.BrokenBarrierError):
                self._meeting.wait(_SECONDS_FOR_THE_OTHER)

    def enter(self) -> None:
        """For a thread that is older than the race, as a pool's may be."""
        sys.setprofile(self.before_call)

    def before_call(self, frame: object, event: str, function: object) -> None:
        if self.over or len(self._arrived) == 2:
            sys.setprofile(None)
        # A profiler sees every connection, however the answer imported `connect`.
        elif event == "c_call" and isinstance(
            connection := getattr(function, "__self__", None), sqlite3.Connection
        ):
            with suppress(sqlite3.ProgrammingError):  # It is closed, or another thread's.
                connection.set_trace_callback(self._before_statement)

    def _before_statement(self, sql: str) -> None:
        if not self.over and not _NO_WRITE.match(sql):
            self.meet()


@contextmanager
def reads_before_writes() -> Iterator[Race]:
    """Of two threads started in the block, neither writes to SQLite until both are about to."""
    race, usual = Race(), threading.getprofile()
    threading.setprofile(race.before_call)
    try:
        yield race
    finally:
        race.over = True
        threading.setprofile(usual)
