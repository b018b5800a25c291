"""Notebooks on a stand-in for Colab: its versions, no course installed, no other file."""

import json
import shutil
import sys
import zipfile

import nbformat
import pytest

from grader.authoring.colab import write_self_contained
from grader.authoring.project import TEACHER_NOTEBOOK
from grader.authoring.setup_cell import setup_cell
from grader.course import COURSE
from grader.notebooks.files import notebook_path
from tests.environments import ROOT, commit_all, copy_project, errors, outputs, run

pytestmark = pytest.mark.colab


def short_notebook(folder, first_cell, *sources):
    cells = [first_cell, *map(nbformat.v4.new_code_cell, sources)]
    path = folder / "aula.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


@pytest.mark.parametrize("edition, status", [("lessons", "pendente"), ("solutions", "correto")])
@pytest.mark.parametrize("number", COURSE.lesson_numbers(), ids=lambda n: f"aula{n}")
def test_a_self_contained_notebook_runs_alone(colab, bundle, tmp_path, number, edition, status):
    path = write_self_contained(notebook_path(edition, number), bundle, tmp_path)
    notebook = colab.execute(path, status)
    assert errors(notebook) == []
    assert printed(notebook.cells[1]) == "Instalando o curso…\nPronto. Pode seguir.\n"
    assert [out.text for out in outputs(notebook, "stream") if out.name == "stderr"] == []
    cards = [out.data["text/plain"] for out in outputs(notebook, "execute_result")]
    assert all(any(each.id in card for card in cards) for each in COURSE.lesson(number).exercises)


def test_the_package_serves_solutions_and_subprocesses_and_is_installed_once(
    colab, bundle, tmp_path
):
    cell = setup_cell(None, bundle)
    path = short_notebook(
        tmp_path,
        cell,
        cell.source,
        'from grader import solucao\nprint(solucao("count_text"))',
        "import sys\n!{sys.executable} -I -m grader listar --json",
    )
    # A folder of that name is a namespace package, which must not pass for the course.
    (tmp_path / "grader").mkdir()
    notebook = colab.execute(path)
    _, again, solution, listing = map(printed, notebook.cells)
    assert errors(notebook) == []
    assert again == ""
    assert "def count_text" in solution
    assert {each["aula"] for each in json.loads(listing)["exercicios"]} == set(
        COURSE.lesson_numbers()
    )


def test_the_teachers_notebook_grades_a_self_contained_submission(colab, bundle, tmp_path):
    submission = write_self_contained(notebook_path("solutions", "02"), bundle, tmp_path)
    (tmp_path / "empty").mkdir()
    path = write_self_contained(ROOT / TEACHER_NOTEBOOK, bundle, tmp_path / "empty")
    notebook = colab.execute(path, env={"STAND_IN_UPLOAD": str(submission)})
    assert errors(notebook) == []
    with zipfile.ZipFile(path.with_name("download.zip")) as download:
        [graded] = json.loads(download.read("notas.json"))["entregas"]
    assert (graded["aula"], graded["situacao"], graded["nota"]) == ("02", "corrigida", 10)


def test_a_failed_installation_says_so_and_can_be_repeated(colab, bundle, tmp_path):
    cell = setup_cell(None, bundle)
    online = "import os\ndel os.environ['PIP_NO_INDEX']"
    path = short_notebook(tmp_path, cell, online, cell.source, "from grader import verificar")
    [error] = errors(colab.execute(path, env={"PIP_NO_INDEX": "1"}))
    assert error.startswith("A instalação falhou.")


def test_a_published_lesson_installs_from_its_repository(colab, tmp_path):
    project = copy_project(tmp_path / "project")
    run(
        sys.executable, "-m", "grader", "autor", "publicar", "ana/curso", "--ramo=main", cwd=project
    )
    commit_all(project)
    (tmp_path / "empty").mkdir()
    path = tmp_path / "empty" / "aula.ipynb"
    shutil.copy(project / "solutions" / notebook_path("solutions", "02").name, path)
    served_locally = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{project.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/ana/curso",
    }
    assert errors(colab.execute(path, "correto", served_locally)) == []
    assert "curso-ferramentas-llm" in colab.versions()
