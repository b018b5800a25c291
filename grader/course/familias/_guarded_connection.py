"""The criterion of a function that guards an SQLite connection: what runs, and what does not."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from grader.checking import Check, call, during, expect_denial, expect_rows

# A statement, and the rows that it gives; None if it has to be refused.
Attempt = tuple[str, Sequence[tuple[object, ...]] | None]


def guards(label: str, script: str, tables: Sequence[str], *attempts: Attempt) -> Check:
    """`script` makes the database, and the answer is called with its connection and `tables`."""
    context = f"Com `tabelas={list(tables)}`"

    def run(answer: Any) -> None:
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
            connection.executescript(script)
            with during(context):
                call(answer, connection, list(tables))
            for sql, rows in attempts:
                if rows is None:
                    expect_denial(connection, sql, context)
                else:
                    expect_rows(connection, sql, rows, context)

    return Check(label, run, passive=all(rows is None for _, rows in attempts))
