"""Deadlines last milliseconds. One that a busy machine blurs is tried again, longer."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from grader.checking import (
    Crash,
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    is_function,
    show,
)

_DEADLINES, _AMPLE = (0.003, 0.02, 0.12), 60
# The shares of a deadline at which the handler is asked, and past which its word proves nothing.
_EARLY, _LATE, _TOO_LATE = 0.7, 1.2, 1.9
_WIDEST_INTERVAL = 100_000
# On Windows a clock may advance only every 16 ms.
_TICK = max(time.get_clock_info(clock).resolution for clock in ("monotonic", "time"))
# More instructions than the widest interval.
_HEAVY = (
    "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 8000) "
    "SELECT max(x) FROM n"
)
_BRIEF = "Com um prazo de uma fração de segundo"


class _Connection(sqlite3.Connection):
    handler: Any = None
    interval = 0
    # The learner's function read its clock between these two moments.
    called = returned = 0.0

    def set_progress_handler(self, progress_handler: Any, n: int) -> None:
        super().set_progress_handler(progress_handler, n)
        self.handler, self.interval = progress_handler, n

    def wait(self, seconds: float) -> None:
        time.sleep(max(0, self.returned + seconds - time.perf_counter()))

    def age(self) -> float:
        """The most that the learner's clock may have counted."""
        return time.perf_counter() - self.called + _TICK

    def gives_up(self) -> bool:
        try:
            return bool(call(self.handler))
        except Crash:  # To SQLite, an exception is a yes.
            return True

    def is_interrupted(self) -> bool:
        try:
            self.execute(_HEAVY).fetchall()
        except sqlite3.Error as error:
            if str(error) != "interrupted":
                raise _mistake(f"Uma consulta falhou com {show(str(error))}") from None
            return True
        return False


def _mistake(seen: str, cause: str = "") -> Mistake:
    return Mistake(f"{seen}.", cause, evidence=False)


@contextmanager
def _given(answer: Any, seconds: float) -> Iterator[_Connection]:
    with closing(sqlite3.connect(":memory:", factory=_Connection)) as connection:
        with during(f"Com `segundos={seconds}`"):
            connection.called = time.perf_counter()
            call(answer, connection, seconds)
            connection.returned = time.perf_counter()
        if connection.handler is None:
            raise _mistake("A conexão ficou sem vigia", "Instale-o com `set_progress_handler`.")
        if not callable(connection.handler):
            raise _mistake(
                f"No lugar do vigia, `set_progress_handler` recebeu {show(connection.handler)}",
                "Entregue uma função, sem chamá-la.",
            )
        yield connection


@criterion("Interrompe a consulta quando o prazo acaba, e não antes")
def _stops_in_time(answer: Any) -> None:
    with _given(answer, _AMPLE) as connection:
        if not 0 < connection.interval <= _WIDEST_INTERVAL:
            raise _mistake(
                f"O vigia foi instalado com um intervalo de {connection.interval} instruções",
                "Use um número de 1 a 100 mil.",
            )
        with during(f"Com `segundos={_AMPLE}`, ao chamar o vigia"):
            if call(connection.handler):
                raise _mistake(f"Com `segundos={_AMPLE}`, o vigia mandou parar logo de saída")
    for seconds in _DEADLINES:
        with _given(answer, seconds) as early, _given(answer, seconds) as late:
            early.wait(_EARLY * seconds)
            hasty = early.gives_up()
            if hasty and early.age() < seconds:
                raise _mistake(f"{_BRIEF}, o vigia mandou parar antes da hora")
            late.wait(_LATE * seconds + _TICK)
            stopped = late.gives_up()
            if stopped and not hasty and late.age() < _TOO_LATE * seconds:
                return
    if not stopped:
        raise _mistake(f"{_BRIEF}, esperei passar da hora, e o vigia não mandou parar")


@criterion("Cada conexão tem o seu prazo")
def _keeps_a_clock_each(answer: Any) -> None:
    for seconds in _DEADLINES:
        with _given(answer, seconds) as overdue:
            overdue.wait(_LATE * seconds + _TICK)
            with _given(answer, _AMPLE) as calm:
                if not overdue.is_interrupted():
                    continue
                if calm.is_interrupted():
                    raise _mistake(
                        f"Com `segundos={_AMPLE}`, uma consulta bem rápida foi interrompida, "
                        "enquanto outra conexão estava com o prazo vencido"
                    )
                return
    raise _mistake(
        f"Esperei vencer o prazo de uma conexão e dei `segundos={_AMPLE}` a outra. Na primeira, "
        "uma consulta de mais de 100 mil instruções ainda rodou até o fim"
    )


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
