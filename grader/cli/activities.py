"""The commands that make a teacher's own activities and exams."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

Notebook = Annotated[Path, typer.Argument(help="O notebook da atividade, como lista1.ipynb.")]


def nova(arquivo: Notebook) -> None:
    """Cria uma atividade de exemplo, para você editar."""
    from grader.activities.handout import write_example

    path = write_example(arquivo)
    print(f"Criei {path}. Edite-o no JupyterLab ou no Colab. Para gerar a cópia dos alunos:")
    print(f"  grader distribuir {_quoted(path)} --saida alunos")


def distribuir(
    arquivo: Notebook,
    saida: Annotated[Path, typer.Option(help="A pasta da cópia dos alunos.")] = Path("alunos"),
    com_solucoes: Annotated[
        bool, typer.Option("--com-solucoes", help="Deixa `solucao` mostrar as respostas.")
    ] = False,
) -> None:
    """Confere uma atividade e escreve a cópia dos alunos, sem respostas nem critérios ocultos."""
    from grader.activities.handout import distribute

    activity, path = distribute(arquivo, saida, com_solucoes)
    for name, task in activity.tasks.items():
        shown, every = (
            sum(bool(check.label) and not check.required for check in each.checks)
            for each in (task.exercise, task.whole)
        )
        print(
            f"✓ {name}: a sua resposta passa. Critérios à vista: {shown}; ocultos: {every - shown}."
        )
    print(f"Entregue aos alunos {path}, que vai {'com' if com_solucoes else 'sem'} as respostas.")
    print(f"Para corrigir:\n  grader corrigir entregas.zip --atividade {_quoted(arquivo)}")


def prova(
    aulas: Annotated[str, typer.Option(help="As aulas que caem, como 02-06 ou 02,04,07-09.")],
    alunos: Annotated[Path, typer.Option(help="A lista, em CSV ou XLSX, com nome e matrícula.")],
    saida: Annotated[Path, typer.Option(help="A pasta da prova.")],
    questoes: Annotated[int | None, typer.Option(min=1, help="Por padrão, 4.")] = None,
) -> None:
    """Sorteia uma prova diferente para cada aluno, com os gabaritos."""
    from grader.activities.exam import HANDOUTS, KEYS, RECORD
    from grader.activities.exam_writing import set_exam
    from grader.classroom.reading.names import plain_id
    from grader.classroom.reading.roster import read_roster
    from grader.course.familias import family

    students = [(each.name, each.enrolment) for each in read_roster(alunos)]
    sitting = set_exam(saida, aulas, students, questoes, plain_id)
    for number, topic in enumerate(sitting.record.questoes, 1):
        print(f"Questão {number}: {topic.habilidade} (aula {family(topic.familia).lesson})")
    print(f"Provas novas: {len(sitting.added)}")
    if kept := len(sitting.record.alunos) - len(sitting.added):
        print(*(f"  {each.nome}: {each.arquivo}\n" for each in sitting.added), sep="", end="")
        print(f"Provas que já existiam, e continuam iguais: {kept}")
    for before, each in sitting.renamed:
        print(
            f"{before} agora é {each.nome}. Se a prova traz o nome antigo, troque o NOME em "
            f"{KEYS}/{each.arquivo}, apague {HANDOUTS}/{each.arquivo} e repita o comando."
        )
    if sitting.gone:
        print(f"Têm prova, mas saíram da lista: {', '.join(each.nome for each in sitting.gone)}")
    print(f"\nEm {saida}:")
    print(f"  {HANDOUTS + '/':<13}entregue a cada aluno só o arquivo dele")
    print(f"  {KEYS + '/':<13}só para você: as provas resolvidas")
    print(f"  {RECORD:<13}só para você: o sorteio")
    print(f"Para corrigir:\n  grader corrigir entregas.zip --atividade {_quoted(saida)}")


def _quoted(path: Path) -> str:
    """Double quotes, which Windows reads too."""
    text = path.as_posix()
    return text if shlex.quote(text) == text else f'"{text}"'


COMMANDS: list[Callable[..., None]] = [nova, distribuir, prova]
