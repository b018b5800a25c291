"""The students' copy of an activity."""

import re
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from grader.activities.activity import Activity
from grader.activities.cells import read_cells
from grader.activities.proof import prove, prove_fit_to_hand_out
from grader.authoring.build import tidied, with_starters
from grader.authoring.bundle import package_bundle
from grader.authoring.setup_cell import Bundle, folded, with_setup_cell
from grader.errors import CourseError
from grader.notebooks.handout import read_handout
from grader.settings import write_whole

_EXAMPLE = Path(__file__).with_name("exemplo.ipynb")
# What could write an answer: the example, and the families but not the checks that they share.
_SECRET = re.compile(r"grader/(activities/.*\.ipynb|course/familias/[^_].*)").fullmatch
_IDENTITY = re.compile(r"^(?:(?:NOME|MATRICULA)[ ,]*)+(?:: *\w+ *)?=.*", re.MULTILINE)
STUDENTS_INSTALL = (
    "O curso foi instalado aqui por um notebook de aluno, que não traz o exemplo nem as questões. "
    "Desinstale-o (`pip uninstall curso-ferramentas-llm`) e instale o curso inteiro."
)


def students_bundle() -> Bundle:
    return package_bundle(leaves_out=_SECRET)


def write_example(path: Path) -> Path:
    """With the whole package in its set-up cell, so that the teacher can edit it on Colab."""
    path = path if path.suffix.lower() == ".ipynb" else path.with_name(f"{path.name}.ipynb")
    if not _EXAMPLE.exists():
        raise CourseError(STUDENTS_INSTALL)
    if path.exists():
        raise CourseError(f"{path} já existe, e não vou escrever por cima. Escolha outro nome.")
    save(with_setup_cell(nbformat.read(_EXAMPLE, as_version=4), package_bundle()), path)
    return path


def distribute(source: Path, folder: Path, with_answers: bool) -> tuple[Activity, Path]:
    activity, target = Activity.open(source), folder / source.name
    if target.exists() and not (target.is_file() and _is_handout(target)):
        raise CourseError(
            f"{target} já existe e não é uma cópia em branco. Escolha outra pasta em --saida."
        )
    prove(activity)
    prove_fit_to_hand_out(activity)
    save(handout(activity, students_bundle(), with_answers=with_answers), target, secret=False)
    return activity, target


def _is_handout(path: Path) -> bool:
    """A signed one is a student's work, or a student's exam."""
    record = read_handout(path.read_text(encoding="utf-8", errors="replace"))
    if not (record and record.own):
        return False
    code = (each.source for each in read_cells(path.name, path.read_bytes()) if each.role != "text")
    return all(_IDENTITY.sub(_blanked, each) == each for each in code)


def handout(
    activity: Activity, bundle: Bundle, *, with_answers: bool = False, keep_identity: bool = False
) -> NotebookNode:
    """Built from the cells' text alone: outputs and metadata may hold anything."""
    lesson = activity.lesson(activity.number)
    cells = []
    for cell in activity.cells:
        if cell.role == "text":
            cells.append(new_markdown_cell(cell.source, **cell.attachments))
        elif cell.role == "corretor":
            described = _descriptions(activity, cell.at, with_answers)
            cells.append(new_code_cell("\n".join([cell.source.rstrip(), *described])))
        elif cell.role not in ("setup", "oculto"):
            blank = _IDENTITY.sub(_blanked, cell.source)
            cells.append(new_code_cell(cell.source if keep_identity else blank))
    if cells[0].cell_type != "markdown":
        cells.insert(0, new_markdown_cell(f"# {lesson.title}"))
    if not any(cell.cell_type == "code" and _IDENTITY.search(cell.source) for cell in cells):
        cells.insert(1, new_code_cell('NOME = ""\nMATRICULA = ""'))
    notebook = with_starters(tidied(numbered(cells), lesson, own=True), lesson)
    declarations = tuple(cell.source.rstrip() for cell in activity.cells if cell.role == "corretor")
    for each in notebook.cells:
        if each.source.startswith(declarations):
            each.metadata = folded()
    return with_setup_cell(notebook, bundle)


def _blanked(line: re.Match[str]) -> str:
    """One name to a line, which is how the grading reads them."""
    names = re.findall(r"(?:^|[,;] *)(NOME|MATRICULA)(?= *[,:=])", line[0])
    return "\n".join(f'{name} = ""' for name in names)


def _descriptions(activity: Activity, at: int, with_answers: bool) -> list[str]:
    calls = [
        f"describe{(name, task.solution.statement, task.solution.source * with_answers)}"
        for name, task in activity.tasks.items()
        if task.declaration.at == at
    ]
    return calls and ["", "from grader.checking import describe", "", *calls]


def numbered(cells: Sequence[NotebookNode]) -> NotebookNode:
    """A notebook whose cells' ids are their places, so that it is written the same every time."""
    for at, cell in enumerate(cells):
        cell.id = f"celula-{at}"
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook: NotebookNode = new_notebook(cells=list(cells), metadata={"kernelspec": kernel})
    return notebook


def save(content: NotebookNode | str, path: Path, *, secret: bool = True) -> None:
    """On a shared machine, only its owner can read a `secret` one."""
    try:
        write_whole(path, content if isinstance(content, str) else nbformat.writes(content))
        if not secret:
            path.chmod(0o644)
    except OSError:
        raise CourseError(f"Não consegui escrever {path}. Confira a pasta e o disco.") from None
