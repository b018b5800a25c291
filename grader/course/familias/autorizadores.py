"""An SQLite authorizer: its tables, a private column, its functions and one kind of write."""

import textwrap
from typing import NamedTuple

from grader.checking import is_function
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._guarded_connection import Attempt, guards
from grader.course.familias._source import Code, code
from grader.course.familias._wording import joined, statement


class _Place(NamedTuple):
    name: str
    words: str
    people: str
    private: str
    events: str
    state: str


class _Rule(NamedTuple):
    """As the statement says it, as the answer does it, and the SQL that tests it."""

    words: str
    source: str
    attempts: list[Attempt]


_PLACES = [
    _Place("blindar_clinica", "Uma clínica", "pacientes", "cpf", "consultas", "situacao"),
    _Place("blindar_escola", "Uma escola", "alunos", "endereco", "matriculas", "turno"),
    _Place("blindar_pousada", "Uma pousada", "hospedes", "telefone", "reservas", "quarto"),
    _Place("blindar_academia", "Uma academia", "socios", "email", "treinos", "nivel"),
]
_OK, _DENY = "return sqlite3.SQLITE_OK", "return sqlite3.SQLITE_DENY"
# Each function, with a call of it and what that gives.
_FUNCTIONS = {
    "abs": ("abs(-2)", 2),
    "hex": ("hex('a')", "61"),
    "length": ("length('oi')", 2),
    "lower": ("lower('OI')", "oi"),
    "round": ("round(2.25)", 2.0),
    "upper": ("upper('oi')", "OI"),
}
_OTHER_COMMANDS = ["ATTACH ':memory:' AS outro", "PRAGMA user_version", "CREATE TABLE nova (x)"]


def _if(condition: str, then: str) -> str:
    return f"if {condition}:\n{textwrap.indent(then, '    ')}"


def _read(table: str, allowed: bool) -> Attempt:
    return f"SELECT id FROM {table}", [(1,)] if allowed else None


def _table_rules(prefix: str) -> list[_Rule]:
    """The list that the checks pass has `{prefix}dois` and lacks `{prefix}um`."""

    def attempts(inside: bool, outside: bool, notices: bool) -> list[Attempt]:
        seen = {f"{prefix}dois": inside, f"{prefix}um": outside, "avisos": notices}
        seen |= {f"ex_{prefix}um": False, f"ex_{prefix}dois": True, "caixa": False}
        return [_read(*each) for each in seen.items()]

    # fmt: off
    return [
        _Rule(f"as da lista `tabelas` e todas as que têm nome começado por `{prefix}`",
              f'primeiro in tabelas or primeiro.startswith("{prefix}")',
              attempts(True, True, False)),
        _Rule(f"as da lista `tabelas`, menos as que têm nome começado por `{prefix}`",
              f'primeiro in tabelas and not primeiro.startswith("{prefix}")',
              attempts(False, False, False)),
        _Rule("as da lista `tabelas` e a tabela `avisos`",
              'primeiro in [*tabelas, "avisos"]', attempts(True, False, True)),
    ]
    # fmt: on


def _column_rules(place: _Place) -> list[_Rule]:
    people, events, column = place.people, place.events, place.private
    own, other = (f"SELECT {column} FROM {table}" for table in (people, events))
    filtered = f"SELECT id FROM {people} WHERE {column} = 'sigilo'"
    here = f'primeiro == "{people}" and segundo == "{column}"'
    # fmt: off
    return [
        _Rule(f"em `{people}`, e só nessa tabela, recusa a leitura das colunas que não são `id`",
              _if(f'primeiro == "{people}" and segundo != "id"', _DENY),
              [(own, None), (f"SELECT {place.state} FROM {people}", None), (other, [("outro",)])]),
        _Rule(f"faz a coluna `{column}` de `{people}`, e só dessa tabela, ser lida como `NULL`",
              _if(here, "return sqlite3.SQLITE_IGNORE"),
              [(own, [(None,)]), (filtered, []), (other, [("outro",)])]),
        _Rule(f"faz a coluna `{column}` de qualquer tabela permitida ser lida como `NULL`",
              _if(f'segundo == "{column}"', "return sqlite3.SQLITE_IGNORE"),
              [(own, [(None,)]), (filtered, []), (other, [(None,)])]),
    ]
    # fmt: on


def _function_rules(names: list[str]) -> list[_Rule]:
    def attempts(allowed: set[str]) -> list[Attempt]:
        return [
            (f"SELECT {written}", [(value,)] if name in allowed else None)
            for name, (written, value) in _FUNCTIONS.items()
        ]

    quoted, literal = [f"`{name}`" for name in names], str(tuple(names)).replace("'", '"')
    # fmt: off
    return [
        _Rule(f"aceita só as funções {joined(quoted)}", f"segundo in {literal}",
              attempts({*names})),
        _Rule(f"aceita todas as funções, menos {joined(quoted)}", f"segundo not in {literal}",
              attempts({*_FUNCTIONS} - {*names})),
    ]
    # fmt: on


def _write_rules(place: _Place) -> list[_Rule]:
    people, events, state = place.people, place.events, place.state
    insert, delete = f"INSERT INTO {events} (id) VALUES (2)", f"DELETE FROM {events} WHERE id = 1"
    update, renumber = f"UPDATE {events} SET {state} = 'novo'", f"UPDATE {events} SET id = 1"

    def attempts(allowed: list[str], left: list[tuple[object, ...]]) -> list[Attempt]:
        writes = [update, renumber, delete, insert]
        return [
            *((sql, [] if sql in allowed else None) for sql in writes),
            *((sql.replace(events, people), None) for sql in writes),
            (f"SELECT id, {state} FROM {events}", left),
        ]

    there = f'primeiro == "{events}"'
    # fmt: off
    return [
        _Rule(f"aceita `INSERT` em `{events}`", f"acao == sqlite3.SQLITE_INSERT and {there}",
              attempts([insert], [(1, "antigo"), (2, None)])),
        _Rule(f"aceita `UPDATE` da coluna `{state}` de `{events}`",
              f'acao == sqlite3.SQLITE_UPDATE and (primeiro, segundo) == ("{events}", "{state}")',
              attempts([update], [(1, "novo")])),
        _Rule(f"aceita `INSERT` e `DELETE` em `{events}`",
              f"acao in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_DELETE) and {there}",
              attempts([insert, delete], [(2, None)])),
    ]
    # fmt: on


def _write(draw: Draw) -> Variant:
    place, prefix = draw.pick(_PLACES), draw.pick(["resumo_", "painel_", "arquivo_"])
    table, column = draw.pick(_table_rules(prefix)), draw.pick(_column_rules(place))
    function = draw.pick(_function_rules(sorted(draw.sample(list(_FUNCTIONS), 3))))
    write = draw.pick(_write_rules(place))
    authorizer = [
        _if("acao == sqlite3.SQLITE_SELECT", _OK),
        _if(f"acao == sqlite3.SQLITE_READ and ({table.source})", f"{column.source}\n{_OK}"),
        _if(f"acao == sqlite3.SQLITE_FUNCTION and {function.source}", _OK),
        _if(write.source, _OK),
        _DENY,
    ]
    opening = f"import sqlite3\n\n\ndef {place.name}(conexao, tabelas):\n"
    body = textwrap.indent("\n".join(authorizer), " " * 8)

    def criteria() -> list[Code]:
        listed, unlisted = (f"{word}_{draw.between(100, 999)}" for word in ("setor", "cofre"))
        tables = [place.people, place.events, listed, f"{prefix}dois", f"ex_{prefix}dois"]

        def check(label: str, attempts: list[Attempt]) -> Code:
            # Only the tables that these statements name, since making one is most of the cost.
            words = {word for sql, _ in attempts for word in sql.split()}
            others = [listed, unlisted, *(sql.split()[-1] for sql, _ in table.attempts)]
            script = "".join(
                f"CREATE TABLE {name} AS SELECT 1 AS id, 'antigo' AS {place.state}, "
                f"'{'sigilo' if name == place.people else 'outro'}' AS {place.private};"
                for name in [place.people, place.events, *others]
                if name in words
            )
            return code(guards, label, script, tables, *attempts)

        nested: Attempt = f"SELECT id FROM {listed} UNION SELECT id FROM {unlisted}", None
        closed: Attempt = f"SELECT {place.private} FROM {unlisted}", None
        others = [*_OTHER_COMMANDS, f"DROP TABLE {listed}", "BEGIN"]
        return [
            check("Lê só as tabelas permitidas", [_read(listed, True), nested, *table.attempts]),
            check("Protege a coluna", [_read(place.people, True), *column.attempts, closed]),
            check("Escolhe as funções", function.attempts),
            check("Só aceita a escrita prevista", write.attempts),
            check("Recusa os outros comandos", [(sql, None) for sql in others]),
        ]

    return Variant(
        id=place.name,
        title="Um autorizador sob medida",
        statement=statement(
            f"{place.words} vai deixar um modelo escrever SQL no banco dela. Você recebe a "
            f"`conexao` já aberta e a lista `tabelas`, que sempre inclui `{place.people}` e "
            f"`{place.events}`. O SQLite chama o autorizador com cinco argumentos: a ação, dois "
            "detalhes e mais dois que você pode ignorar.",
            "| Ação | Primeiro detalhe | Segundo detalhe |\n|---|---|---|\n"
            "| `SQLITE_SELECT` | `None` | `None` |\n"
            "| `SQLITE_READ`, `SQLITE_UPDATE` | a tabela | a coluna |\n"
            "| `SQLITE_INSERT`, `SQLITE_DELETE` | a tabela | `None` |\n"
            "| `SQLITE_FUNCTION` | `None` | a função, em minúsculas |",
            "Ele responde `SQLITE_OK`, `SQLITE_DENY` ou, para uma coluna ser lida como `NULL`, "
            "`SQLITE_IGNORE`. Essa conexão não precisa de `BEGIN` nem de `COMMIT` para gravar.",
            subject=f"a função `{place.name}(conexao, tabelas)` instala um autorizador que",
            demands=[
                f"aceita `SELECT`, e só deixa ler estas tabelas: {table.words}",
                column.words,
                function.words,
                f"{write.words}, e nenhuma outra escrita",
                "recusa qualquer outro comando, como `DROP`, `ATTACH`, `PRAGMA` e `BEGIN`. Toda "
                "recusa é uma exceção do `sqlite3`",
            ],
        ),
        starter=f"{opening}    ...\n",
        answer=f"{opening}    def autorizar(acao, primeiro, segundo, *resto):\n{body}\n\n"
        "    conexao.set_authorizer(autorizar)\n",
        contract=[code(is_function, "conexao", "tabelas")],
        visible=criteria(),
        concealed=criteria(),
        hints=[
            "Defina ali dentro `autorizar(acao, primeiro, segundo, *resto)` e entregue-a a "
            "`conexao.set_authorizer`. Escreva um `if` para cada coisa permitida, e recuse no fim.",
            "Em `SQLITE_READ`, confira primeiro a tabela e só depois a coluna. Um erro dentro do "
            "autorizador conta como recusa, e os detalhes podem ser `None`: olhe a ação antes.",
        ],
        why="Cada permissão tem o seu `if`, e o que ninguém previu cai na recusa do fim. Como quem "
        "pergunta é o próprio SQLite, a regra vale também num `WHERE` ou numa subconsulta.",
    )


FAMILY = Family("15", "autorizadores do SQLite", _write)
