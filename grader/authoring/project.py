"""The checkout that the publishing commands work on."""

from pathlib import Path

import nbformat

from grader.authoring.setup_cell import with_setup_cell
from grader.errors import CourseError
from grader.notebooks.files import folder

TEACHER_NOTEBOOK = "docs/corrigir_no_colab.ipynb"


def project_root() -> Path:
    root = folder("solutions").parent
    if not (root / "pyproject.toml").is_file():
        raise CourseError("Este comando só funciona em um clone do repositório do curso.")
    return root


def renew_teacher_notebook() -> Path:
    """Give it the set-up cell that the lessons are built with."""
    path = project_root() / TEACHER_NOTEBOOK
    nbformat.write(with_setup_cell(nbformat.read(path, as_version=4)), path)
    return path
