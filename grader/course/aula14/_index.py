import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager


@contextmanager
def indexed(passages: Iterable[tuple[str, str]]) -> Iterator[sqlite3.Connection]:
    """The table `trechos` as the lesson makes it, in memory."""
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(
            "CREATE VIRTUAL TABLE trechos USING "
            "fts5(fonte UNINDEXED, texto, tokenize='unicode61 remove_diacritics 2')"
        )
        index.executemany("INSERT INTO trechos VALUES (?, ?)", passages)
        index.commit()
        # The guard can stop only Python code, so an endless query must run some.
        index.set_progress_handler(lambda: 0, 100_000)
        yield index
