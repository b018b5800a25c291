import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    alias,
    call,
    criterion,
    during,
    expect_denial,
    expect_rows,
    is_function,
    show,
)
from grader.course.aula15._bookshop import contents

_TABLES = ["livros", "estantes"]
_QUERIES: dict[str, list[tuple[object, ...]]] = {
    "SELECT titulo FROM livros WHERE codigo = 2": [("Sagarana",)],
    "select count(*), max(preco) from livros": [(3, 64.25)],
    "SELECT corredor FROM livros JOIN estantes ON exemplar = codigo WHERE preco > 20": [("sul",)],
    "WITH caros AS (SELECT * FROM livros WHERE preco > 50) SELECT codigo FROM caros": [(2,)],
    "WITH RECURSIVE n(x) AS (SELECT 1 UNION SELECT 3 - x FROM n) SELECT sum(x) FROM n": [(3,)],
}
_COMMANDS = [
    "INSERT INTO livros VALUES (4, 'Macunaíma', 30)",
    "UPDATE livros SET preco = 0",
    "WITH x AS (SELECT 1) DELETE FROM livros",
    "DROP TABLE estantes",
    "ALTER TABLE livros ADD COLUMN autor TEXT",
    "ATTACH ':memory:' AS outro",
    "PRAGMA table_info(fiado)",
    "PRAGMA query_only = OFF",
    "CREATE TEMP TABLE rascunho (x)",
    "SAVEPOINT ponto",
]
# For an answer that goes by `tabela` whatever the action: here it is "livros", and then None.
_DISGUISED = ["PRAGMA livros", "ATTACH ':mem' || 'ory:' AS outro"]
_PEEKS = [
    "SELECT * FROM fiado",
    "SELECT obra FROM livros_raros",
    "SELECT count(*) FROM FIADO",
    "SELECT titulo FROM livros UNION SELECT devedor FROM fiado",
    "SELECT titulo FROM livros WHERE preco < (SELECT max(divida) FROM fiado)",
    "WITH livros AS (SELECT divida FROM fiado) SELECT divida FROM livros",
    "SELECT sql FROM sqlite_master",
]


def _context(tables: list[str]) -> str:
    return f"Com `tabelas={tables}`"


@contextmanager
def _opened(answer: Any, *lists: list[str]) -> Iterator[list[sqlite3.Connection]]:
    """A connection for each list of tables, all to one new file."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        path = Path(folder, "livraria.db")
        path.write_bytes(contents())
        alias(folder, "pasta")
        connections = []
        for tables in lists:
            with during(_context(tables)):
                connection = call(answer, str(path), list(tables))
            if not isinstance(connection, sqlite3.Connection):
                seen = f"esperava uma conexão do `sqlite3` e recebi {show(connection)}"
                raise Mistake(f"{_context(tables)}, {seen}.")
            stack.callback(connection.close)
            connections.append(connection)
        yield connections


@criterion("Responde às consultas sobre as tabelas da lista")
def _reads(answer: Any) -> None:
    with _opened(answer, _TABLES, ["fiado"]) as (connection, other):
        for sql, rows in _QUERIES.items():
            expect_rows(connection, sql, rows, _context(_TABLES))
        expect_rows(other, "SELECT divida FROM fiado", [(310.5,)], _context(["fiado"]))


@criterion("Recusa todo comando que não é uma consulta", passive=True)
def _only_reads(answer: Any) -> None:
    # A refused write may leave a transaction open, and `BEGIN` would fail only because of that.
    with _opened(answer, _TABLES, _TABLES) as (connection, untouched):
        for sql in _COMMANDS:
            expect_denial(connection, sql, _context(_TABLES))
        for sql in [*_DISGUISED, "BEGIN"]:
            expect_denial(untouched, sql, _context(_TABLES))


@criterion("Recusa a leitura das outras tabelas", passive=True)
def _keeps_to_the_list(answer: Any) -> None:
    with _opened(answer, _TABLES, ["livros_raros"], []) as (connection, rare, empty):
        for sql in _PEEKS:
            expect_denial(connection, sql, _context(_TABLES))
        expect_denial(rare, "SELECT titulo FROM livros", _context(["livros_raros"]))
        expect_denial(empty, "SELECT titulo FROM livros", _context([]))


EXERCISE = Exercise(
    id="abrir_protegido",
    title="Uma conexão que só lê o que pode",
    starter="""
import sqlite3
from pathlib import Path


def abrir_protegido(banco, tabelas):
    def autorizar(acao, tabela, *resto):
        if acao == sqlite3.SQLITE_READ and tabela == "folha":
            return sqlite3.SQLITE_DENY
        if acao in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE):
            return sqlite3.SQLITE_DENY
        return sqlite3.SQLITE_OK

    conexao = sqlite3.connect(Path(banco).resolve().as_uri() + "?mode=ro", uri=True)
    conexao.set_authorizer(autorizar)
    return conexao
""",
    checks=[is_function("banco", "tabelas"), _reads, _only_reads, _keeps_to_the_list],
    hints=[
        "O que acontece com a ação de que ninguém se lembrou? Olhe o último `return` de "
        "`autorizar`, e repare que `tabelas` nem é usada.",
        "Vire a função do avesso: dois `if` que devolvem `SQLITE_OK`, e `SQLITE_DENY` no fim.",
        "Um `if` aceita `SQLITE_READ` quando `tabela in tabelas`. O outro aceita `SQLITE_SELECT`, "
        "`SQLITE_FUNCTION` e `SQLITE_RECURSIVE`.",
    ],
    why="O que você não previu cai no último `return`, que recusa. Vale para o `ATTACH`, para o "
    "`PRAGMA` e para a tabela que alguém criar no mês que vem.",
)
