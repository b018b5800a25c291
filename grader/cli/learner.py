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
    from grader.course.obstacles import outdated
    from grader.notebooks.lab import open_lab
    from grader.notebooks.workspace import deliver

    delivery = deliver(pasta.expanduser(), outdated)
    print(*delivery.news, sep="\n", flush=True)
    if delivery.troubles:
        remedy = "Nada do seu trabalho se perdeu. Resolva isso e repita o comando."
        print(*delivery.troubles, remedy, sep="\n", file=sys.stderr)
    if abrir:
        open_lab(pasta.expanduser())
    raise typer.Exit(int(bool(delivery.troubles)))


def listar(
    as_json: Annotated[bool, typer.Option("--json", help="Em JSON, com as perguntas.")] = False,
    moodle: Annotated[
        bool, typer.Option("--moodle", help="As perguntas, em XML para importar no Moodle.")
    ] = False,
) -> None:
    """Lista as aulas e os exercícios."""
    from grader.course import COURSE
    from grader.errors import CourseError
    from grader.views.listing import as_json_text, as_text
    from grader.views.moodle_quiz import as_moodle_xml

    if as_json and moodle:
        raise CourseError("Escolha um formato só: --json ou --moodle.")
    print(as_moodle_xml(COURSE.lessons()) if moodle else as_json_text() if as_json else as_text())


def diagnostico() -> None:
    """Testa a instalação e o modelo. Diz como resolver cada falha."""
    from grader.diagnosis import diagnose

    failed = False
    for finding in diagnose():
        print(finding, flush=True)
        failed |= not finding.passed
    raise typer.Exit(int(failed))


COMMANDS: list[Callable[..., None]] = [iniciar, listar, diagnostico]
