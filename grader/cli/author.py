"""The commands under `grader autor`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer


def gerar(
    aulas: Annotated[list[str] | None, typer.Argument(help="Por padrão, todas.")] = None,
    executar: Annotated[
        bool, typer.Option("--executar/--sem-executar", help="Renova as saídas de solutions/.")
    ] = True,
) -> None:
    """Executa as soluções com as gravações e gera lessons/."""
    from grader.authoring.build import build
    from grader.authoring.project import renew_teacher_notebook
    from grader.course import COURSE

    for number in aulas or COURSE.lesson_numbers():
        print(build(number, run=executar))
    if not aulas:
        print(renew_teacher_notebook())


def gravar(
    aula: str,
    url: Annotated[str, typer.Option(help="Por padrão, o servidor de `make modelo`.")] = "",
    modelo: Annotated[str, typer.Option(help="Por padrão, smollm3.")] = "",
    do_zero: Annotated[bool, typer.Option("--do-zero", help="Pergunta tudo de novo.")] = False,
) -> None:
    """Grava com um modelo real as respostas que faltam em uma aula, e a gera de novo."""
    from grader.authoring.record import record

    record(aula, url, modelo, do_zero)


def colab(saida: Annotated[Path, typer.Option(help="Onde gravar.")] = Path("dist/colab")) -> None:
    """Gera cadernos que trazem o pacote dentro, para enviar ao Colab como estão."""
    from grader.authoring.colab import build_self_contained

    print(*build_self_contained(saida), sep="\n")


def publicar(
    repo: Annotated[str, typer.Argument(help="dono/nome no GitHub. Por padrão, o do git.")] = "",
    ramo: Annotated[str, typer.Option(help="Por padrão, o ramo atual.")] = "",
) -> None:
    """Põe o endereço do repositório nas aulas e no README: botões do Colab e instalação."""
    from grader.authoring.publish import publish

    print(publish(repo, ramo))


COMMANDS: list[Callable[..., None]] = [gerar, gravar, colab, publicar]
