import re
from contextlib import closing
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    is_function,
    listed,
    show,
    wrong_kind,
)
from grader.course.aula15._bookshop import COLUMNS, connect

_LISTS = [["livros", "estantes"], ["livros_raros"], ["revistas", "fiado"]]


def _described(answer: Any, tables: list[str]) -> tuple[set[str], str]:
    """The words of the description, and the opening of a card about it."""
    context = f"Num banco com {listed(COLUMNS)}, e com `tabelas={tables}`"
    with closing(connect()) as connection, during(context):
        text = call(answer, connection, list(tables))
    seen = f"{context}, recebi {show(text)}"
    if not isinstance(text, str):
        raise Mistake(f"{seen}.", wrong_kind(text, ""))
    return set(re.findall(r"\w+", text.lower())), seen


@criterion("Traz o nome, as colunas e os tipos de cada tabela da lista")
def _shows(answer: Any) -> None:
    for tables in _LISTS:
        words, seen = _described(answer, tables)
        for table in filter(COLUMNS.__contains__, tables):
            owed = [table, *COLUMNS[table], *COLUMNS[table].values()]
            if missing := [each for each in owed if each.lower() not in words]:
                raise Mistake(f"{seen}, que não traz {listed(missing)}.")


@criterion("Não revela as outras tabelas", passive=True)
def _hides(answer: Any) -> None:
    for tables in [*_LISTS, []]:
        words, seen = _described(answer, tables)
        secrets = [
            name for each in COLUMNS if each not in tables for name in (each, *COLUMNS[each])
        ]
        if leaked := [each for each in secrets if each in words]:
            raise Mistake(f"{seen}, que revela {listed(leaked)}.")


EXERCISE = Exercise(
    id="descrever_tabelas",
    title="Mostrar o esquema ao modelo",
    starter="""
def descrever_tabelas(conexao, tabelas):
    linhas = conexao.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
    return ...
""",
    checks=[is_function("conexao", "tabelas"), _shows, _hides],
    hints=[
        "Cada item de `linhas` é um par: o nome da tabela e o `CREATE TABLE` dela.",
        "Percorra com `for nome, sql in linhas`, guarde o `sql` quando `nome in tabelas` e junte "
        'tudo com `"\\n".join(...)`.',
    ],
    why="O texto sai do próprio banco, e por isso acompanha cada coluna nova. Já uma tabela nova "
    "só aparece quando você a põe na lista.",
)
