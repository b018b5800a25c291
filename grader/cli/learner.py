"""The learner's commands."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer


def iniciar(
    pasta: Path,
    abrir: Annotated[bool, typer.Option("--abrir", help="Abre o JupyterLab na aula 00.")] = False,
) -> None:
    """Copia as aulas para PASTA. Nunca grava por cima de uma aula em que você mexeu."""
    from grader.notebooks.lab import open_lab
    from grader.notebooks.workspace import deliver

    delivery = deliver(pasta.expanduser())
    print(*delivery.news, sep="\n", flush=True)
    if delivery.troubles:
        remedy = "Nada do seu trabalho se perdeu. Resolva isso e repita o comando."
        print(*delivery.troubles, remedy, sep="\n", file=sys.stderr)
    if abrir:
        open_lab(pasta.expanduser())
    raise typer.Exit(int(bool(delivery.troubles)))


def listar(
    as_json: Annotated[bool, typer.Option("--json", help="Em JSON, com as perguntas.")] = False,
) -> None:
    """Lista as aulas e os exercícios."""
    from grader.views.listing import as_json_text, as_text

    print(as_json_text() if as_json else as_text())


def diagnostico() -> None:
    """Testa a instalação e o modelo. Diz como resolver cada falha."""
    from grader.diagnosis import diagnose

    failed = False
    for finding in diagnose():
        print(finding, flush=True)
        failed |= not finding.passed
    raise typer.Exit(int(failed))


COMMANDS: list[Callable[..., None]] = [iniciar, listar, diagnostico]
