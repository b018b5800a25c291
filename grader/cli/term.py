"""The command for a whole term."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from grader.classroom.protocol import Limits
from grader.cli import grading_options as options


def turma(
    pasta: Annotated[Path, typer.Argument(help="A pasta com alunos.csv e entregas/.")],
    substituir: options.ReplaceGrades = False,
    tempo_celula: options.CellSeconds = Limits.cell_seconds,
    tempo_entrega: options.Seconds = Limits.seconds,
    memoria: options.Memory = Limits.memory_mib,
    disco: options.Disk = Limits.disk_mib,
    tarefas: options.Tasks = Limits.tasks,
    paralelo: options.Processes = None,
    sem_isolamento: options.Unconfined = False,
) -> None:
    """Corrige o semestre inteiro. Escreve o painel, o boletim e a média de cada aluno."""
    from grader.classroom.term.command import TermOrder, grade_term

    limits = Limits(tempo_celula, tempo_entrega, memoria, disco, tarefas)
    if not grade_term(TermOrder(pasta, substituir, not sem_isolamento, limits, paralelo)):
        raise typer.Exit(130)


COMMANDS: list[Callable[..., None]] = [turma]
