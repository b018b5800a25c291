import sqlite3
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    invoke_tool,
    is_error_text,
    is_function,
    is_tool,
    listed,
    on_one_run,
    show,
    wrong_kind,
)
from grader.course.aula15._bookshop import connect

_SCHEMA = "livros(codigo, titulo, preco)\nestantes(exemplar, corredor)"
_TITLES = "SELECT titulo, preco AS reais FROM livros ORDER BY preco DESC"
_BOOKS = [("Sagarana", "64.25"), ("Quarup", "48.75"), ("Iracema", "19.5")]
_NUMBERS = "WITH RECURSIVE n(x) AS (SELECT 7001 UNION ALL SELECT x + 1 FROM n) SELECT x FROM n"
# A zero is a value, though as false as NULL; and the title matches only in its own case.
_BLANKS = "SELECT NULL, titulo, codigo - 1 AS saldo FROM livros WHERE titulo = 'Iracema'"
# A dictionary by column name would keep only one of the two.
_NAMESAKES = "SELECT a.titulo, b.titulo FROM livros a, livros b WHERE a.codigo = 2 AND b.codigo = 3"
_NOTHING = "SELECT titulo FROM livros WHERE preco > 100"
_FAILURES = {
    "SELECT autor FROM livros": "no such column: autor",
    "SELECT TOP 1 titulo FROM livros": "syntax error",
    "DELETE FROM livros": "not authorized",
    "SELECT 1; SELECT 2": "one statement at a time",
    # It fails at the third row, when `execute` has already returned.
    "SELECT abs(-9223372036854775805 - codigo) FROM livros": "integer overflow",
}
_SLOW = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) FROM n"
# Stands for the deadline, so that no verdict depends on a clock: about a thousand rows.
_MOST_INSTRUCTIONS = 20_000
_CUT, _EMPTY, _LATE = "cortado", "nenhuma linha", "demorou"


class _Connection(sqlite3.Connection):
    closed = False
    interrupted = False

    def close(self) -> None:
        super().close()
        self.closed = True

    def interrupt_now(self) -> bool:
        self.interrupted = True
        return True


class _Desk:
    """The learner's tools, by their row limit, and the connections that they open."""

    def __init__(self, builder: Any) -> None:
        self.opened: list[_Connection] = []
        self._builder = builder
        self._tools: dict[int, Any] = {}
        self.seen = ""
        self.tool(3)

    def _open(self) -> sqlite3.Connection:
        connection = connect(_Connection)
        assert isinstance(connection, _Connection)
        connection.set_authorizer(
            lambda action, *_: sqlite3.SQLITE_DENY * (action == sqlite3.SQLITE_DELETE)
        )
        connection.set_progress_handler(connection.interrupt_now, _MOST_INSTRUCTIONS)
        self.opened.append(connection)
        return connection

    def tool(self, most: int) -> Any:
        if most not in self._tools:
            with during("Ao criar a ferramenta"):
                self._tools[most] = call(self._builder, self._open, _SCHEMA, most)
        return self._tools[most]

    def ask(self, sql: str, most: int = 3) -> str:
        """What the model would read, in lower case."""
        tool, context = self.tool(most), f"Com `max_linhas={most}` e "
        context += f"`{sql}`" if sql else "o `sql` vazio"
        self.opened.clear()
        with during(context):
            text = invoke_tool(tool, {"sql": sql})
        self.seen = f"{context}, recebi {show(text)}"
        if not isinstance(text, str):
            raise Mistake(f"{self.seen}.", wrong_kind(text, ""))
        return text.lower()

    def mistake(self, flaw: str) -> Mistake:
        return Mistake(f"{self.seen}, {flaw}.")

    def expect(self, text: str, *pieces: str) -> None:
        if missing := [each for each in pieces if each.lower() not in text]:
            raise self.mistake(f"que não traz {listed(missing)}")

    def expect_no(self, text: str, *pieces: str) -> None:
        if extra := [each for each in pieces if each.lower() in text]:
            raise self.mistake(f"que não devia trazer {listed(extra)}")

    def expect_success(self, text: str) -> None:
        if is_error_text(text):
            raise self.mistake("embora a consulta seja válida")

    def expect_error(self, text: str) -> None:
        if not is_error_text(text):
            raise self.mistake("que não começa com `Erro`")


@criterion("Devolve uma ferramenta `consultar(sql)`, com descrição", required=True)
def _is_the_tool(desk: _Desk) -> None:
    if (tool := desk.tool(3)) is None:
        raise Mistake("`criar_consultar` devolveu `None`, e não a ferramenta.")
    for check in is_tool("consultar", sql=str):
        check.run(tool)


@criterion("Mostra as colunas e as linhas, ou diz que não há nenhuma")
def _shows_rows(desk: _Desk) -> None:
    text = desk.ask(_TITLES)
    desk.expect_success(text)
    desk.expect(text, "titulo", "reais", *(value for book in _BOOKS for value in book))
    desk.expect_no(text, _EMPTY)
    places = [text.index(title.lower()) for title, _ in _BOOKS]
    if places != sorted(places):
        raise desk.mistake("com as linhas fora da ordem da consulta")
    desk.expect(desk.ask(_BLANKS), "Iracema", "0")
    desk.expect(desk.ask(_NAMESAKES), "Sagarana", "Quarup")
    text = desk.ask(_NOTHING)
    desk.expect_success(text)
    desk.expect(text, _EMPTY)
    desk.ask("")  # Any text will do: it may be refused, or found to have no rows.


@criterion("Para em `max_linhas`, e avisa só quando cortou")
def _cuts(desk: _Desk) -> None:
    desk.expect_no(desk.ask(_TITLES), _CUT)
    for sql in (_TITLES, f"{_TITLES} LIMIT 50;"):
        text = desk.ask(sql, 2)
        desk.expect(text, "titulo", "Sagarana", "Quarup", _CUT)
        desk.expect_no(text, "Iracema")
    text = desk.ask(_NUMBERS)
    if any(each.interrupted for each in desk.opened):
        raise desk.mistake("e a ferramenta leu linhas dessa consulta sem fim até o prazo acabar")
    desk.expect(text, "7001", "7002", "7003", _CUT)
    desk.expect_no(text, "7004")


@criterion("Devolve o erro do SQLite junto com o esquema", passive=True)
def _explains_errors(desk: _Desk) -> None:
    for sql, message in _FAILURES.items():
        text = desk.ask(sql)
        desk.expect_error(text)
        desk.expect(text, message)
        if not all(line in text for line in _SCHEMA.splitlines()):
            raise desk.mistake("que não traz o `esquema`")
        desk.expect_no(text, _LATE)


@criterion("Explica a consulta interrompida", passive=True)
def _explains_the_deadline(desk: _Desk) -> None:
    text = desk.ask(_SLOW)
    desk.expect_error(text)
    desk.expect(text, _LATE)


@criterion("Abre uma conexão a cada chamada e sempre a fecha", passive=True)
def _closes(desk: _Desk) -> None:
    for sql in (_TITLES, _NOTHING, _NUMBERS, next(iter(_FAILURES)), _SLOW):
        desk.ask(sql)
        if not desk.opened:
            raise Mistake(f"Com `{sql}`, a ferramenta respondeu sem chamar `abrir()`.")
        if not all(each.closed for each in desk.opened):
            raise Mistake(f"Com `{sql}`, a ferramenta respondeu e deixou a conexão aberta.")


EXERCISE = Exercise(
    id="criar_consultar",
    title="A ferramenta de consulta",
    starter="""
import sqlite3
from contextlib import closing

from langchain_core.tools import tool


def criar_consultar(abrir, esquema, max_linhas):
    # Defina aqui a ferramenta `consultar` e devolva-a.
    ...
""",
    checks=[
        is_function("abrir", "esquema", "max_linhas"),
        *on_one_run(
            _Desk,
            _is_the_tool,
            _shows_rows,
            _cuts,
            _explains_errors,
            _explains_the_deadline,
            _closes,
        ),
    ],
    hints=[
        "Defina `consultar` com `@tool` dentro da função e devolva-a. Ponha num `try` tanto o "
        "`execute` quanto a leitura das linhas, dentro de `with closing(abrir()) as conexao:`.",
        "Para saber se há mais linhas sem ler todas, peça uma a mais: "
        "`cursor.fetchmany(max_linhas + 1)`. Se ela vier, houve corte, e ela não aparece no texto.",
        'Em `except sqlite3.Error as erro`, `str(erro) == "interrupted"` separa o prazo dos outros '
        "erros. Os nomes das colunas são `[coluna[0] for coluna in cursor.description]`.",
    ],
    why="O modelo só sabe o que o texto diz. Com o aviso, não toma um pedaço pelo todo; com o erro "
    "e o esquema, tem o que precisa para escrever outra consulta.",
)
