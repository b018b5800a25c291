"""Notebooks that carry the package in their set-up cell, and so need no repository."""

import io
import tempfile
import zipfile
from pathlib import Path

import nbformat
from hatchling.builders.wheel import WheelBuilder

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
    target.mkdir(parents=True, exist_ok=True)
    return [write_self_contained(source, bundle, target) for source in sources]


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


def package_bundle() -> Bundle:
    """The project's wheel, without the solutions' outputs."""
    root = project_root()
    with tempfile.TemporaryDirectory() as scratch:
        builder = WheelBuilder(str(root))
        solutions = Path(scratch, "solutions")
        _copy_without_outputs(root / "solutions", solutions)
        included = builder.config.force_include
        included[str(solutions)] = included.pop(str(root / "solutions"))
        wheel = Path(next(builder.build(directory=scratch, versions=["standard"])))
        return Bundle.of(wheel.name, _uncompressed(wheel))


def _copy_without_outputs(source: Path, target: Path) -> None:
    target.mkdir()
    for path in source.glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        nbformat.write(notebook, target / path.name)


def _uncompressed(wheel: Path) -> bytes:
    # Compressed later as one stream, a lesson and its solution cost little more than one of them.
    content = io.BytesIO()
    with zipfile.ZipFile(wheel) as packed, zipfile.ZipFile(content, "w") as stored:
        for entry in packed.infolist():
            stored.writestr(entry, packed.read(entry), zipfile.ZIP_STORED)
    return content.getvalue()
