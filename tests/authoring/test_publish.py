"""`make publicar`, on a copy of the project."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.authoring.project import TEACHER_NOTEBOOK
from grader.authoring.publish import repository_name
from grader.authoring.setup_cell import setup_cell
from grader.course import COURSE
from grader.errors import CourseError
from tests.environments import ROOT, copy_project, run

FORMS = [
    "{}",
    "https://github.com/{}",
    "https://github.com/{}/",
    "https://github.com/{}.git",
    "https://ana:segredo@github.com/{}.git",
    "github.com/{}",
    "git@github.com:{}.git",
    "ssh://git@github.com/{}.git",
    "https://GitHub.com/{}/tree/main?tab=readme-ov-file",
]
GRADER = (sys.executable, "-m", "grader", "autor")


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.from_regex(r"[A-Za-z0-9][a-z0-9-]{0,5}/\.?[a-f0-9_-][a-f0-9._-]{0,5}", fullmatch=True))
def test_every_form_of_an_address_gives_its_name(name):
    assert {repository_name(form.format(name)) for form in FORMS} == {name}


@pytest.mark.parametrize(
    "address",
    ["", "ana", "ana/..", "a/b/c", 'a/b"', "a/b c", "joão/b", "https://x:segredo@gitlab.com/a/b"],
)
def test_anything_else_is_refused_without_being_repeated(address):
    with pytest.raises(CourseError, match="REPO=dono/nome") as refusal:
        repository_name(address)
    assert "segredo" not in str(refusal.value)


def test_the_teachers_notebook_has_the_present_setup_cell():
    notebook = nbformat.read(ROOT / TEACHER_NOTEBOOK, as_version=4)
    assert notebook.cells[1] == setup_cell(None, extra="aulas"), "run `make aulas`"


def stamped_files(project):
    patterns = ["README.md", "lessons/*.ipynb", "solutions/*.ipynb", TEACHER_NOTEBOOK]
    paths = (path for pattern in patterns for path in project.glob(pattern))
    return {path.relative_to(project).as_posix(): path.read_text("utf-8") for path in paths}


@pytest.mark.skipif(not shutil.which("git"), reason="reads the address from a git remote")
def test_stamping_again_leaves_no_trace_and_no_drift(tmp_path):
    project = copy_project(tmp_path)
    run(*GRADER, "publicar", "github.com/velha/antiga/tree/rascunho", cwd=project)
    before = stamped_files(project)

    run("git", "init", "--initial-branch=turma", cwd=project)
    run("git", "remote", "add", "origin", "https://x:segredo@github.com/ana/curso.git", cwd=project)
    run(*GRADER, "publicar", cwd=project)
    after = stamped_files(project)
    assert after == {
        name: text.replace("velha/antiga", "ana/curso")
        .replace("blob/rascunho", "blob/turma")
        .replace("curso@rascunho", "curso@turma")
        .replace("heads/rascunho", "heads/turma")
        for name, text in before.items()
    }

    readme = after.pop("README.md")
    assert "@ https://github.com/ana/curso/archive/refs/heads/turma.zip" in readme
    assert readme.count("colab-badge.svg") == len(COURSE.lesson_numbers()) + 1
    for name, text in after.items():
        link = f"github/ana/curso/blob/turma/{name.replace('solutions/', 'lessons/')})"
        assert text.count("colab-badge.svg") == text.count(link) == readme.count(link) == 1
        assert "git+https://github.com/ana/curso@turma" in text

    run(*GRADER, "gerar", "--sem-executar", cwd=project)
    assert stamped_files(project) == {**after, "README.md": readme}


def test_a_readme_without_its_markers_stops_before_any_change(tmp_path):
    project = copy_project(tmp_path)
    (project / "README.md").write_text("<!-- colab:inicio -->", encoding="utf-8")
    before = stamped_files(project)
    command = [*GRADER, "publicar", "ana/curso"]
    done = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and "precisa das marcas" in done.stderr
    assert stamped_files(project) == before
