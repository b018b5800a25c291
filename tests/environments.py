"""Python environments outside the checkout, for the tests that install the course as users do."""

import json
import os
import shutil
import subprocess
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path

import nbformat
from uv import find_uv_bin

from grader.views.attempts import EXPECTED_STATUS

ROOT = Path(__file__).parents[1]
COLAB_PINS = ROOT / "tests" / "colab" / "pins.txt"


def run(*command, cwd=None, env=None):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


@dataclass(frozen=True)
class Environment:
    path: Path

    @classmethod
    def create(cls, path, python=sys.executable):
        run(find_uv_bin(), "venv", "--python", python, path)
        return cls(path)

    @classmethod
    def like_colab(cls, path):
        """Colab's versions, and neither the course nor the packages that Colab lacks."""
        environment = cls.create(path, colab_python())
        environment.uv("install", "--compile-bytecode", "-r", COLAB_PINS)
        return environment

    def program(self, name):
        return self.path / "bin" / name

    def uv(self, *arguments):
        return run(find_uv_bin(), "pip", *arguments, "--python", self.path, cwd=self.path)

    def versions(self):
        return {p["name"]: p["version"] for p in json.loads(self.uv("list", "--format=json"))}

    def execute(self, path, expected_status="", env=None):
        """Run the notebook in its folder and return it. Its cells' errors are in their outputs."""
        command = [self.program("jupyter-execute"), "--inplace", "--allow-errors", "--timeout=300"]
        settings = {EXPECTED_STATUS: expected_status, **(env or {})}
        run(*command, path, cwd=path.parent, env=settings)
        return nbformat.read(path, as_version=4)


def colab_python():
    if python := shutil.which("python3.13"):
        # pyenv's shim runs only a version that is selected.
        found = subprocess.run(
            [python, "-c", "import sys; print(sys.executable)"],
            env=os.environ | {"PYENV_VERSION": "3.13"},
            capture_output=True,
            encoding="utf-8",
        )
        if found.returncode == 0:
            return found.stdout.strip()
    warnings.warn("No Python 3.13 here: Colab's packages run on another Python.", stacklevel=1)
    return sys.executable


def outputs(notebook, kind):
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [out for cell in cells for out in cell.outputs if out.output_type == kind]


def errors(notebook):
    return ["\n".join(error.traceback) for error in outputs(notebook, "error")]


def copy_project(target):
    """The files of the project as they are now, committed or not."""
    for name in ("grader", "lessons", "solutions", "docs"):
        ignored = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints")
        shutil.copytree(ROOT / name, target / name, ignore=ignored)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, target)
    return target


def commit_all(project):
    run("git", "init", "--initial-branch=main", cwd=project)
    run("git", "add", "--all", cwd=project)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    run("git", *identity, "commit", "--no-gpg-sign", "--message=Snapshot", cwd=project)
