"""The commands. Each imports its own work, so that `grader --help` is quick."""

import io
import sys
from typing import Annotated

import typer

from grader.errors import CourseError

app = typer.Typer(
    help="Curso de ferramentas para LLMs: aulas, diagnóstico e correção de turmas.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
author = typer.Typer(help="Para quem escreve as aulas.", no_args_is_help=True)
app.add_typer(author, name="autor")


@app.command()
def listar(
    as_json: Annotated[bool, typer.Option("--json", help="Em JSON, com as perguntas.")] = False,
) -> None:
    """Lista as aulas e os exercícios."""
    from grader.views.listing import as_json_text, as_text

    print(as_json_text() if as_json else as_text())


@author.command()
def gerar(
    aulas: Annotated[list[str] | None, typer.Argument(help="Por padrão, todas.")] = None,
    executar: Annotated[
        bool, typer.Option("--executar/--sem-executar", help="Renova as saídas de solutions/.")
    ] = True,
) -> None:
    """Executa as soluções com as gravações e gera lessons/."""
    from grader.authoring.build import build
    from grader.course.catalog import lesson_numbers

    for number in aulas or lesson_numbers():
        print(build(number, run=executar))


@author.command()
def gravar(
    aula: str,
    url: Annotated[str, typer.Option(help="Por padrão, o servidor de `make modelo`.")] = "",
    modelo: Annotated[str, typer.Option(help="Por padrão, smollm3.")] = "",
    do_zero: Annotated[bool, typer.Option("--do-zero", help="Pergunta tudo de novo.")] = False,
) -> None:
    """Grava com um modelo real as respostas que faltam em uma aula, e a gera de novo."""
    from grader.authoring.record import record

    record(aula, url, modelo, do_zero)


def main() -> None:
    # Windows would write a redirected stream in its local code page, which has no ✓.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        app(prog_name="grader")
    except CourseError as error:
        sys.exit(str(error))
