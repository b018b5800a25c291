"""What lesson 15 says about SQLite, and its checks on answers that no table lists."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.notebooks.files import notebook_path
from grader.prontas import sorveteria
from tests.answers import editor, graded

quick = settings(max_examples=12, deadline=None, derandomize=True, database=None)
NEEDED = {"SELECT", "FUNCTION", "RECURSIVE"}
HARMFUL = {"READ", "ATTACH", "PRAGMA", "TRANSACTION", "SAVEPOINT"}


@pytest.fixture(scope="module")
def database():
    path = sorveteria.criar_sorveteria()
    yield path
    shutil.rmtree(Path(path).parent)


@pytest.fixture(scope="module")
def ask(database):
    def connect():
        connection = sorveteria.abrir_pronto(database, ["filiais", "saidas"])
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 10_000)
        return connection

    tool = sorveteria.consultar_pronto(connect, "o esquema", 20)
    return lambda sql: tool.invoke({"sql": sql})


@quick
@given(st.sets(st.sampled_from(sorted(NEEDED | HARMFUL)), max_size=2))
def test_an_authorizer_passes_only_with_exactly_the_actions_of_a_query(toggled):
    actions = ", ".join(f"sqlite3.SQLITE_{each}" for each in sorted(NEEDED ^ toggled))
    source = re.sub(r"acao in \(.*\)", f"acao in [{actions}]", editor("abrir_protegido")())
    assert graded("abrir_protegido", source).status == ("incorreto" if toggled else "correto")


@quick
@given(st.integers(1, 100_000), st.sampled_from(["monotonic", "perf_counter", "time"]))
def test_any_interval_and_any_clock_make_a_deadline(interval, clock):
    source = editor("dar_prazo")("1000", str(interval), "monotonic", clock)
    assert graded("dar_prazo", source).status == "correto"


@quick
@given(st.integers(1, 40))
def test_the_published_tool_warns_exactly_when_it_cuts(ask, count):
    text = ask(f"SELECT dia FROM saidas LIMIT {count}")
    assert (text.count("2026-"), "cortado" in text) == (min(count, 20), count > 20)


@pytest.mark.parametrize("sql", ["", "-- nada", "SELECT '\0'", "SELECT ?", "SELECT x'ff'"])
def test_odd_sql_does_not_end_the_agent(ask, sql):
    assert re.match("Erro: |A consulta não|x'ff'", ask(sql))


def test_the_published_pieces_make_no_copy(ask, database):
    assert ask(f"VACUUM INTO '{database}.copia'").startswith("Erro")
    assert [each.name for each in Path(database).parent.iterdir()] == ["sorveteria.db"]


def test_a_table_does_not_fit_in_one_value(ask):
    assert "too big" in ask("SELECT group_concat(dia || sabor || qtd_potes) FROM saidas")


def test_the_totals_in_the_prose(database):
    with closing(sqlite3.connect(database)) as connection:
        totals = connection.execute("SELECT count(*), sum(qtd_potes) FROM saidas").fetchone()
    assert totals == (620, 4531)


@pytest.mark.skipif(
    sqlite3.sqlite_version_info[:2] not in [(3, 40), (3, 54)], reason="the lesson names these two"
)
def test_the_authorizers_limits_are_as_the_lesson_says(ask):
    lesson = notebook_path("solutions", "15").read_text(encoding="utf-8")
    assert "5200" in ask(re.search(r"SELECT palpite.*\(salario\)", lesson)[0])
    counted = "WITH s AS (SELECT sabor FROM saidas GROUP BY sabor) SELECT count(*) FROM s"
    assert "not authorized" in ask(counted)
    assert "not authorized" in ask("SELECT count(*) FROM SAIDAS")
