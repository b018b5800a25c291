"""The commands. Each imports its own work, so that `grader --help` is quick."""

import io
import sys
from collections.abc import Callable, Iterable

import typer

from grader.cli import activities, author, developer, learner, teacher, term
from grader.cli.terminal import Command, Group, run
from grader.errors import CourseError
from grader.iri_grammar import defer_iri_grammar


def _group(purpose: str, commands: Iterable[Callable[..., None]]) -> typer.Typer:
    group = typer.Typer(
        cls=Group,
        help=purpose,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for command in commands:
        group.command(cls=Command)(command)
    return group


app = _group(
    "Curso de ferramentas para LLMs: aulas, diagnóstico e correção de turmas.",
    [
        *learner.COMMANDS,
        *developer.COMMANDS,
        *teacher.COMMANDS,
        *activities.COMMANDS,
        *term.COMMANDS,
    ],
)
app.add_typer(_group("Para quem escreve as aulas.", author.COMMANDS), name="autor")


def main() -> None:
    # Windows would write a redirected stream in its local code page, which has no ✓.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    defer_iri_grammar()
    try:
        run(app)
    except CourseError as error:
        sys.exit(str(error))
