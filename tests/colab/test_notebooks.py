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
from grader.notebooks.answers import answered_id
from grader.notebooks.files import notebook_path
from grader.notebooks.handout import Handout
from tests.environments import COLAB_PINS, ROOT, commit_all, copy_project, errors, outputs, run

pytestmark = pytest.mark.colab

[GREEN_CARD] = (
    f"from grader import verificar\n{cell.source}"
    for cell in nbformat.read(notebook_path("solutions", "02"), as_version=4).cells
    if answered_id(cell.source) == "count_text"
)


def short_notebook(folder, first_cell, *sources):
    cells = [first_cell, *map(nbformat.v4.new_code_cell, sources)]
    path = folder / "aula.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def served_locally(project):
    """With these, git looks for ana's repositories beside the project, and never on GitHub."""
    return {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{project.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/ana/curso",
    }


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


@pytest.mark.parametrize("edition, status", [("lessons", "pendente"), ("solutions", "correto")])
@pytest.mark.parametrize("number", COURSE.lesson_numbers(), ids=lambda n: f"aula{n}")
def test_a_self_contained_notebook_runs_alone(colab, bundle, tmp_path, number, edition, status):
    path = write_self_contained(notebook_path(edition, number), bundle, tmp_path)
    notebook = colab.execute(path, status)
    assert errors(notebook) == []
    first, *_, last = printed(notebook.cells[1]).splitlines()
    assert (first, last) == ("Instalando o curso…", "Pronto. Pode seguir.")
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
    assert errors(colab.execute(path, "correto", served_locally(project))) == []
    assert "curso-ferramentas-llm" in colab.versions()


def typing(answer):
    return nbformat.v4.new_code_cell(f"def input(_): return {answer!r}")


def test_a_plain_lesson_installs_from_an_address_after_naming_each_wrong_one(colab, tmp_path):
    commit_all(project := copy_project(tmp_path / "project"))
    plain = nbformat.read(notebook_path("lessons", "02"), as_version=4).cells[1].source
    typed = ["ana/curso-que-sumiu", "ana/curso/tree/outro", "ana/curso"]
    cells = [cell for each in typed for cell in (typing(f"github.com/{each}").source, plain)]
    path = short_notebook(tmp_path, typing(""), *cells, GREEN_CARD)
    absent, branch = errors(colab.execute(path, "correto", served_locally(project)))
    assert absent.startswith("A instalação falhou. Não achei o repositório")
    assert branch.startswith("A instalação falhou. O repositório não tem esse ramo")


def test_a_plain_lesson_installs_from_an_uploaded_zip(colab, tmp_path):
    copy_project(tmp_path / "baixado" / "curso-main")
    archive = shutil.make_archive(str(tmp_path / "curso-main"), "zip", tmp_path / "baixado")
    plain = nbformat.read(notebook_path("lessons", "02"), as_version=4).cells[1].source
    path = short_notebook(tmp_path, typing(""), plain, GREEN_CARD)
    assert errors(colab.execute(path, "correto", {"STAND_IN_UPLOAD": archive})) == []


def test_a_lesson_updates_an_older_course_that_is_already_imported(colab, bundle, tmp_path):
    old = copy_project(tmp_path / "old") / "grader"
    (old / "__init__.py").write_text('__version__ = "0.1.0"', encoding="utf-8")
    (old / "notebooks" / "preparo.py").unlink()
    colab.uv("install", "--no-deps", old.parent)
    cell = nbformat.v4.new_code_cell("import grader.prontas")
    path = short_notebook(tmp_path, cell, setup_cell(None, bundle).source, GREEN_CARD)
    assert errors(colab.execute(path, "correto")) == []


def test_versions_that_do_not_fit_cost_one_restart(colab, bundle, tmp_path):
    cell = setup_cell(Handout("14", ()), bundle)
    path = short_notebook(tmp_path, cell, cell.source)
    colab.uv("install", "--no-deps", "langchain-core==1.4.9")
    try:
        first, not_restarted = errors(colab.execute(path))
        assert "Reiniciar sessão" in " ".join(first.split()) and not_restarted == first
        notebook = colab.execute(short_notebook(tmp_path, cell, GREEN_CARD), "correto")
        assert (errors(notebook), printed(notebook.cells[0])) == ([], "")
        assert colab.versions()["ipywidgets"] == "7.7.1"
    finally:
        colab.uv("install", "-r", COLAB_PINS)
