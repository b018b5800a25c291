"""Stamping the repository's address into the notebooks and the README."""

import re
import subprocess
from pathlib import Path

import nbformat

from grader.authoring.project import TEACHER_NOTEBOOK, project_root
from grader.authoring.repository import ADDRESS_PARTS, Repository
from grader.authoring.setup_cell import with_setup_cell
from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.files import notebook_path

_BADGE = "[![Abrir no Colab](https://colab.research.google.com/assets/colab-badge.svg)]"
_ADDRESS = re.compile("".join(ADDRESS_PARTS))
_BRANCH = re.compile(r"\w[\w./-]*", re.A)


def publish(address: str, branch: str) -> str:
    """Stamp the checkout, in place of any earlier stamp, and say what is left to do."""
    root = project_root()
    name, its_branch = _read_address(address or _remote(root))
    branch = branch or its_branch or _git(root, "branch", "--show-current") or "main"
    repository = Repository(name, _checked_branch(branch))
    readme = root / "README.md"
    text = _with_block(readme.read_text(encoding="utf-8"), "colab", _lesson_table(repository))
    text = _with_block(text, "instalar", _install_line(repository))

    repository.save()
    readme.write_text(text, encoding="utf-8", newline="\n")
    _stamp(root / TEACHER_NOTEBOOK, _badge(repository, TEACHER_NOTEBOOK))
    for number in COURSE.lesson_numbers():
        for edition in ("solutions", "lessons"):
            _stamp(notebook_path(edition, number), _lesson_badge(repository, number))
    return (
        f"As aulas e o README apontam para github.com/{repository.name}, ramo {repository.branch}. "
        "Faça commit de tudo (`git add -A`) e push. O repositório precisa ser público."
    )


def repository_name(address: str) -> str:
    """`owner/name`, from itself or from any address that GitHub shows for it."""
    return _read_address(address)[0]


def _read_address(address: str) -> tuple[str, str | None]:
    if found := _ADDRESS.fullmatch(address.strip()):
        return found[1], found[2]
    # The address is not repeated, because a remote's may hold a token.
    raise CourseError(
        "Não reconheci um repositório do GitHub, que é de onde o Colab abre as aulas. "
        "Indique qual é: `make publicar REPO=dono/nome`."
    )


def _checked_branch(branch: str) -> str:
    if not _BRANCH.fullmatch(branch):
        raise CourseError(
            f'O ramo "{branch}" não serve em um endereço. Indique outro: `make publicar RAMO=main`.'
        )
    return branch


def _remote(root: Path) -> str:
    # A remote such as "backup/course" is a folder, not a repository on GitHub.
    url = _git(root, "ls-remote", "--get-url")
    return url if ":" in url else ""


def _git(root: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        return ""
    return done.stdout.strip()


def _badge(repository: Repository, path: str) -> str:
    return f"{_BADGE}({repository.colab_url(path)})"


def _lesson_badge(repository: Repository, number: str) -> str:
    return _badge(repository, f"lessons/{notebook_path('lessons', number).name}")


def _lesson_table(repository: Repository) -> str:
    rows = [
        f"| {lesson.number} · {lesson.title} | {_lesson_badge(repository, lesson.number)} |"
        for lesson in COURSE.lessons()
    ]
    teacher = f"| Para professores: corrigir uma turma | {_badge(repository, TEACHER_NOTEBOOK)} |"
    return "\n".join(["| Aula | Abrir |", "|---|---|", *rows, teacher])


def _install_line(repository: Repository) -> str:
    # The archive, unlike a git address, needs no git on the learner's machine.
    return f'```\npython -m pip install "curso-ferramentas-llm[lab] @ {repository.zip_url}"\n```'


def _with_block(text: str, name: str, content: str) -> str:
    start, end = f"<!-- {name}:inicio -->", f"<!-- {name}:fim -->"
    before, _, rest = text.partition(start)
    _, found, after = rest.partition(end)
    if not found:
        raise CourseError(f"O README.md precisa das marcas `{start}` e `{end}`, nessa ordem.")
    return f"{before}{start}\n\n{content}\n\n{end}{after}"


def _stamp(path: Path, badge: str) -> None:
    notebook = with_setup_cell(nbformat.read(path, as_version=4))
    title = notebook.cells[0]
    unstamped = re.sub(rf"\n\n{re.escape(_BADGE)}\(\S*\)", "", title.source)
    heading, newline, rest = unstamped.partition("\n")
    title.source = f"{heading}\n\n{badge}{newline}{rest}"
    nbformat.write(notebook, path)
