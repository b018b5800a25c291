"""The teacher's commands."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from grader.classroom.protocol import Limits
from grader.cli import grading_options as options
from grader.errors import CourseError


def corrigir(
    entregas: Annotated[Path, typer.Argument(help="Um zip, uma pasta ou um notebook.")],
    saida: Annotated[Path, typer.Option(help="A pasta dos relatórios.")] = Path("correcao"),
    aula: Annotated[str | None, typer.Option(help="Corrige só esta aula.")] = None,
    atividade: Annotated[
        Path | None, typer.Option(help="O notebook de uma atividade sua, ou a pasta de uma prova.")
    ] = None,
    planilha: Annotated[
        Path | None, typer.Option(help="O CSV do Moodle ou do Canvas, para preencher uma cópia.")
    ] = None,
    coluna: Annotated[str, typer.Option(help="A tarefa, se o CSV do Canvas tem várias.")] = "",
    substituir: options.ReplaceGrades = False,
    tempo_celula: options.CellSeconds = Limits.cell_seconds,
    tempo_entrega: options.Seconds = Limits.seconds,
    memoria: options.Memory = Limits.memory_mib,
    disco: options.Disk = Limits.disk_mib,
    tarefas: options.Tasks = Limits.tasks,
    paralelo: options.Processes = None,
    sem_isolamento: options.Unconfined = False,
) -> None:
    """Corrige uma turma. Escreve as notas, um relatório e uma devolutiva para cada aluno."""
    from grader.activities import open_collection
    from grader.classroom.command import Order, grade_class
    from grader.course import COURSE

    if aula and atividade:
        raise CourseError("Use --aula para uma aula do curso, ou --atividade: não as duas.")
    limits = Limits(tempo_celula, tempo_entrega, memoria, disco, tarefas)
    order = Order(
        entregas,
        saida,
        open_collection(atividade) if atividade else COURSE,
        aula,
        planilha,
        coluna,
        substituir,
        not sem_isolamento,
        limits,
        paralelo,
    )
    if not grade_class(order):
        raise typer.Exit(130)


COMMANDS: list[Callable[..., None]] = [corrigir]
