"""Notebooks that carry the package in their set-up cell, and so need no repository."""

from pathlib import Path

import nbformat

from grader.authoring.bundle import package_bundle
from grader.authoring.project import TEACHER_NOTEBOOK, project_root
from grader.authoring.setup_cell import Bundle, with_setup_cell
from grader.errors import CourseError
from grader.notebooks.files import folder

MAX_BYTES = 1_000_000


def build_self_contained(target: Path) -> list[Path]:
    """Write every lesson, and the teacher's notebook, into `target`."""
    root = project_root()
    if target.resolve() in (root / "lessons", root / "solutions", root / "docs"):
        raise CourseError(f"{target} guarda os originais do curso. Escolha outra pasta.")
    bundle = package_bundle()
    sources = [*sorted(folder("lessons").glob("*.ipynb")), root / TEACHER_NOTEBOOK]
    try:
        target.mkdir(parents=True, exist_ok=True)
        return [write_self_contained(source, bundle, target) for source in sources]
    except OSError:
        raise CourseError(f"Não consegui gravar em {target}. Escolha outra pasta.") from None


def write_self_contained(source: Path, bundle: Bundle, target: Path) -> Path:
    notebook = with_setup_cell(nbformat.read(source, as_version=4), bundle)
    content = nbformat.writes(notebook).encode()
    if len(content) >= MAX_BYTES:
        raise CourseError(
            f"{source.name} ficaria com {len(content)} bytes, e o limite é {MAX_BYTES}. "
            "Diminua as imagens da aula ou os dados do pacote."
        )
    path = target / source.name
    path.write_bytes(content)
    return path
