"""The commands for a developer's own project."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from grader.errors import CourseError


def revisar(
    arquivos: Annotated[list[Path], typer.Argument(help="Arquivos .py, ou .json de definições.")],
    estrito: Annotated[bool, typer.Option("--estrito", help="Um aviso também reprova.")] = False,
) -> None:
    """Revisa as ferramentas de cada arquivo. Sai com 1 se houver falha. Um .py é importado."""
    from grader.review import review
    from grader.review.files import tools_in
    from grader.views.card import ReviewCard

    failed = False
    for path in arquivos:
        try:
            tools = tools_in(path.expanduser())
        except CourseError as error:
            print(f"{path}: {error}", file=sys.stderr)
            failed = True
            continue
        card = ReviewCard.of(review(tools))
        print(f"{path}: {', '.join(tool.name for tool in tools)}", card, sep="\n")
        failed |= not card or (estrito and bool(card.mensagens))
    raise typer.Exit(int(failed))


COMMANDS: list[Callable[..., None]] = [revisar]
