"""The commands. Each imports its own work, so that `grader --help` is quick."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from grader.classroom.protocol import Limits
from grader.errors import CourseError
from grader.views.terminal import Command, Group, run

app = typer.Typer(
    cls=Group,
    help="Curso de ferramentas para LLMs: aulas, diagnóstico e correção de turmas.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
author = typer.Typer(cls=Group, help="Para quem escreve as aulas.", no_args_is_help=True)
app.add_typer(author, name="autor")


@app.command(cls=Command)
def iniciar(
    pasta: Path,
    abrir: Annotated[bool, typer.Option("--abrir", help="Abre o JupyterLab na aula 00.")] = False,
) -> None:
    """Copia as aulas para PASTA. Nunca grava por cima de uma aula em que você mexeu."""
    from grader.notebooks.lab import open_lab
    from grader.notebooks.workspace import deliver

    print(*deliver(pasta.expanduser()), sep="\n", flush=True)
    if abrir:
        open_lab(pasta.expanduser())


@app.command(cls=Command)
def listar(
    as_json: Annotated[bool, typer.Option("--json", help="Em JSON, com as perguntas.")] = False,
) -> None:
    """Lista as aulas e os exercícios."""
    from grader.views.listing import as_json_text, as_text

    print(as_json_text() if as_json else as_text())


@app.command(cls=Command)
def diagnostico() -> None:
    """Testa a instalação e o modelo. Diz como resolver cada falha."""
    from grader.diagnosis import diagnose

    failed = False
    for finding in diagnose():
        print(finding, flush=True)
        failed |= not finding.passed
    raise typer.Exit(int(failed))


@app.command(cls=Command)
def corrigir(
    entregas: Annotated[Path, typer.Argument(help="Um zip, uma pasta ou um notebook.")],
    saida: Annotated[Path, typer.Option(help="A pasta dos relatórios.")] = Path("correcao"),
    aula: Annotated[str | None, typer.Option(help="Corrige tudo como esta aula.")] = None,
    planilha: Annotated[
        Path | None, typer.Option(help="O CSV do Moodle ou do Canvas, para preencher uma cópia.")
    ] = None,
    coluna: Annotated[str, typer.Option(help="A tarefa, se o CSV do Canvas tem várias.")] = "",
    tempo_celula: Annotated[
        float, typer.Option(min=0.1, help="Segundos por célula.")
    ] = Limits.cell_seconds,
    tempo_entrega: Annotated[
        float, typer.Option(min=0.1, help="Segundos por entrega.")
    ] = Limits.seconds,
    memoria: Annotated[
        int, typer.Option(min=256, help="MiB de memória por entrega.")
    ] = Limits.memory_mib,
    disco: Annotated[
        int, typer.Option(min=1, help="MiB de arquivos por entrega.")
    ] = Limits.disk_mib,
    tarefas: Annotated[
        int, typer.Option(min=32, help="Processos e threads por entrega.")
    ] = Limits.tasks,
    paralelo: Annotated[
        int | None, typer.Option(min=1, help="Entregas por vez. Por padrão, uma por núcleo.")
    ] = None,
    sem_isolamento: Annotated[
        bool, typer.Option("--sem-isolamento", help="Dá às entregas acesso a arquivos e à rede.")
    ] = False,
) -> None:
    """Corrige uma turma. Escreve as notas, um relatório e uma devolutiva para cada aluno."""
    from grader.classroom.command import Order, grade_class

    limits = Limits(tempo_celula, tempo_entrega, memoria, disco, tarefas)
    order = Order(entregas, saida, aula, planilha, coluna, not sem_isolamento, limits, paralelo)
    if not grade_class(order):
        raise typer.Exit(130)


@author.command(cls=Command)
def gerar(
    aulas: Annotated[list[str] | None, typer.Argument(help="Por padrão, todas.")] = None,
    executar: Annotated[
        bool, typer.Option("--executar/--sem-executar", help="Renova as saídas de solutions/.")
    ] = True,
) -> None:
    """Executa as soluções com as gravações e gera lessons/."""
    from grader.authoring.build import build
    from grader.authoring.project import renew_teacher_notebook
    from grader.course.catalog import lesson_numbers

    for number in aulas or lesson_numbers():
        print(build(number, run=executar))
    if not aulas:
        print(renew_teacher_notebook())


@author.command(cls=Command)
def gravar(
    aula: str,
    url: Annotated[str, typer.Option(help="Por padrão, o servidor de `make modelo`.")] = "",
    modelo: Annotated[str, typer.Option(help="Por padrão, smollm3.")] = "",
    do_zero: Annotated[bool, typer.Option("--do-zero", help="Pergunta tudo de novo.")] = False,
) -> None:
    """Grava com um modelo real as respostas que faltam em uma aula, e a gera de novo."""
    from grader.authoring.record import record

    record(aula, url, modelo, do_zero)


@author.command(cls=Command)
def colab(saida: Annotated[Path, typer.Option(help="Onde gravar.")] = Path("dist/colab")) -> None:
    """Gera cadernos que trazem o pacote dentro, para enviar ao Colab como estão."""
    from grader.authoring.colab import build_self_contained

    print(*build_self_contained(saida), sep="\n")


@author.command(cls=Command)
def publicar(
    repo: Annotated[str, typer.Argument(help="dono/nome no GitHub. Por padrão, o do git.")] = "",
    ramo: Annotated[str, typer.Option(help="Por padrão, o ramo atual.")] = "",
) -> None:
    """Põe o endereço do repositório nas aulas e no README: botões do Colab e instalação."""
    from grader.authoring.publish import publish

    print(publish(repo, ramo))


def main() -> None:
    # Windows would write a redirected stream in its local code page, which has no ✓.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        run(app)
    except CourseError as error:
        sys.exit(str(error))
