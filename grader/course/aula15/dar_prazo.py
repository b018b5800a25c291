"""Deadlines last milliseconds. The endless query has an end, or a wrong answer would hang."""

import sqlite3
import time
from contextlib import closing
from typing import Any

from grader.checking import Exercise, Mistake, call, criterion, during, is_function, show

_SHORT, _AMPLE = 0.003, 60
# On Windows a clock may advance only every 16 ms.
_TICK = max(time.get_clock_info(clock).resolution for clock in ("monotonic", "time"))
_COUNT = (
    "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE {}) SELECT max(x) FROM n"
)
# Far past the short deadline on any machine, and a busy one only makes it later.
_ENDLESS = _COUNT.format("x < 500000")
# More instructions than the widest interval that the statement allows.
_HEAVY = _COUNT.format("x < 8000")


def _given(answer: Any, connection: sqlite3.Connection, seconds: float) -> None:
    with during(f"Com `segundos={seconds}`"):
        call(answer, connection, seconds)


def _is_interrupted(connection: sqlite3.Connection, sql: str) -> bool:
    try:
        connection.execute(sql).fetchall()
    except sqlite3.Error as error:
        if str(error) != "interrupted":
            seen = f"Depois da sua função, uma consulta falhou com {show(str(error))}."
            raise Mistake(seen, evidence=False) from None
        return True
    return False


def _expect_time_to_finish(connection: sqlite3.Connection, aside: str = "") -> None:
    if _is_interrupted(connection, _HEAVY):
        raise Mistake(
            f"Com `segundos={_AMPLE}`, uma consulta bem rápida foi interrompida{aside}.",
            evidence=False,
        )


@criterion("Interrompe a consulta longa quando o prazo acaba, e não antes")
def _stops_in_time(answer: Any) -> None:
    with closing(sqlite3.connect(":memory:")) as connection:
        start = time.perf_counter()
        _given(answer, connection, _SHORT)
        interrupted = _is_interrupted(connection, _ENDLESS)
        elapsed = time.perf_counter() - start
    seen = f"Com `segundos={_SHORT}`, uma consulta muito longa"
    if not interrupted:
        raise Mistake(f"{seen} ainda rodava bem depois do prazo, e foi até o fim.", evidence=False)
    with closing(sqlite3.connect(":memory:")) as connection:
        _given(answer, connection, _AMPLE)
        _expect_time_to_finish(connection)
    if elapsed < 0.9 * _SHORT - _TICK:
        raise Mistake(f"{seen} foi interrompida antes do prazo.", evidence=False)


@criterion("Conta o prazo no relógio, a partir da chamada, e cada conexão tem o seu")
def _keeps_a_clock_each(answer: Any) -> None:
    with closing(sqlite3.connect(":memory:")) as late, closing(sqlite3.connect(":memory:")) as calm:
        _given(answer, late, _SHORT)
        time.sleep(1.1 * _SHORT + _TICK)
        _given(answer, calm, _AMPLE)
        if not _is_interrupted(late, _HEAVY):
            raise Mistake(
                f"Dei `segundos={_SHORT}` a uma conexão, esperei o prazo vencer e dei "
                f"`segundos={_AMPLE}` a outra. Na primeira, uma consulta de mais de 100 mil "
                "instruções ainda rodou até o fim.",
                evidence=False,
            )
        _expect_time_to_finish(calm, ", enquanto outra conexão estava com o prazo vencido")


EXERCISE = Exercise(
    id="dar_prazo",
    title="Um prazo para a conexão",
    starter="""
import time


def dar_prazo(conexao, segundos):
    # Calcule a hora em que o prazo acaba e instale o vigia.
    ...
""",
    checks=[is_function("conexao", "segundos"), _stops_in_time, _keeps_a_clock_each],
    hints=[
        "São dois momentos. A hora em que o prazo acaba é calculada uma vez, em `dar_prazo`. A "
        "hora atual é lida de novo a cada chamada do vigia.",
        "Guarde `fim = time.monotonic() + segundos` e defina ali dentro um vigia sem parâmetros, "
        "que devolve se já passou de `fim`. Um erro dentro dele também interrompe a consulta.",
        "Termine com `conexao.set_progress_handler(vigia, 1000)`, sem chamar o `vigia`.",
    ],
    why="Cada chamada cria um vigia com o seu próprio `fim`. Quem para a consulta é o SQLite, por "
    "dentro: nada fica gastando processador depois do erro.",
)
