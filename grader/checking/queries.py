"""Checks of what an SQLite connection lets through."""

from collections.abc import Sequence
from typing import Any

from grader.checking.calls import call
from grader.engine.crash import Crash
from grader.engine.exercise import Mistake
from grader.engine.values import show


def _outcome(connection: Any, sql: str) -> list[tuple[object, ...]] | Exception:
    import sqlite3

    try:
        return [*map(tuple, call(lambda: connection.execute(sql).fetchall()))]
    except Crash as crash:
        if isinstance(crash.error, sqlite3.Error):
            return crash.error
        crash.situate(f"Ao executar `{sql}`")
        raise


def expect_rows(connection: Any, sql: str, rows: Sequence[Sequence[object]], context: str) -> None:
    """Raise a Mistake unless the statement runs and gives `rows`. `context` opens the sentence."""
    outcome = _outcome(connection, sql)
    if isinstance(outcome, Exception):
        raise Mistake(f"{context}, `{sql}` devia passar, e o SQLite disse {show(str(outcome))}.")
    if outcome != list(rows):
        raise Mistake(f"{context}, `{sql}` devia dar {show(rows)}, e deu {show(outcome)}.")


def expect_denial(connection: Any, sql: str, context: str) -> None:
    """Raise a Mistake unless the statement ends in one of `sqlite3`'s exceptions."""
    if not isinstance(outcome := _outcome(connection, sql), Exception):
        ending = f"devolveu {show(outcome)}" if outcome else "rodou sem erro"
        raise Mistake(f"{context}, `{sql}` devia ser recusado, e {ending}.")
