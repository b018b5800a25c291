"""The checks' own database, which shares no name with the lesson's."""

import functools
import sqlite3
from contextlib import closing

# `livros` is a piece of `livros_raros`, for an answer that compares names as text.
COLUMNS = {
    "livros": {"codigo": "INTEGER", "titulo": "TEXT", "preco": "REAL"},
    "livros_raros": {"obra": "TEXT", "seguro": "NUMERIC"},
    "estantes": {"exemplar": "INTEGER", "corredor": "VARCHAR"},
    "fiado": {"devedor": "TEXT", "divida": "DOUBLE"},
}
_ROWS = """
INSERT INTO livros VALUES (1, 'Iracema', 19.5), (2, 'Sagarana', 64.25), (3, 'Quarup', 48.75);
INSERT INTO livros_raros VALUES ('Os Sertões', 9000);
INSERT INTO estantes VALUES (1, 'norte'), (3, 'sul');
INSERT INTO fiado VALUES ('Zuleica', 310.5);
"""


@functools.cache
def contents() -> bytes:
    """The database as a file holds it."""
    with closing(sqlite3.connect(":memory:")) as connection:
        for table, columns in COLUMNS.items():
            connection.execute(
                f"CREATE TABLE {table} ({', '.join(map(' '.join, columns.items()))})"
            )
        connection.executescript(_ROWS)
        return connection.serialize()


def connect(kind: type[sqlite3.Connection] = sqlite3.Connection) -> sqlite3.Connection:
    """A new copy, in memory."""
    connection = sqlite3.connect(":memory:", factory=kind)
    connection.deserialize(contents())
    return connection
