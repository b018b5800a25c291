"""Throwaway copies of the service's database, with rows that no statement shows."""

import functools
import weakref
from contextlib import closing
from pathlib import Path
from typing import Any

from grader.checking import Mistake, alias

SYMPTOMS = {
    r"Incorrect number of bindings": "Os valores vão numa lista, um para cada `?` do comando.",
    r"database is locked": "Uma conexão quis gravar enquanto outra estava no meio de uma "
    "transação no mesmo banco.",
    r"'list' object has no attribute 'rowcount'": "O `rowcount` fica no que `conexao.execute` "
    "devolve. `executar_sql` e `fetchall` devolvem só a lista das linhas.",
    r"IntegrityError: UNIQUE constraint": "A chave primária recusou o valor repetido, e a exceção "
    "escapou. Capture-a, ou use `INSERT OR IGNORE` e olhe o `rowcount`.",
}


@functools.cache
def _content(rows: str) -> bytes:
    import sqlite3

    from grader.prontas.servico.banco import ESQUEMA

    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(f"PRAGMA page_size = 512; {ESQUEMA} {rows}")
        return connection.serialize()


class ScratchDatabase:
    """Its file lasts as long as it does. `rows` is SQL that runs after the service's own."""

    def __init__(self, rows: str = "") -> None:
        import shutil
        import tempfile

        folder = tempfile.mkdtemp()
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self.path = str(Path(folder, "loja.db"))
        Path(self.path).write_bytes(_content(rows))
        alias(self.path, "loja.db")

    def run(self, *commands: str) -> list[list[Any]] | None:
        """The rows of each command, or None if another connection is in the middle of a write."""
        import sqlite3

        with closing(sqlite3.connect(self.path, timeout=0)) as connection:
            try:
                connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return None
            with connection:
                return [connection.execute(each).fetchall() for each in commands]

    def read(self, context: str, *queries: str) -> list[list[Any]]:
        if (found := self.run(*queries)) is None:
            raise Mistake(
                f"{context}, ficou uma transação aberta, e ninguém mais consegue gravar no banco.",
                "Toda saída da função precisa confirmar ou desfazer o que começou a gravar.",
            )
        return found
