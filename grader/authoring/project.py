"""The checkout that the publishing commands work on."""

from pathlib import Path

from grader.errors import CourseError
from grader.notebooks.files import folder

TEACHER_NOTEBOOK = "docs/corrigir_no_colab.ipynb"


def project_root() -> Path:
    root = folder("solutions").parent
    if not (root / "pyproject.toml").is_file():
        raise CourseError("Este comando só funciona em um clone do repositório do curso.")
    return root
