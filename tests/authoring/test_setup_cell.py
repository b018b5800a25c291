"""The set-up cell, short of installing anything: that is in tests/colab."""

import io
import os
import subprocess
import sys
import zipfile

import nbformat
import pytest

import grader
from grader.authoring import colab, setup_cell
from grader.authoring.repository import Repository
from grader.authoring.setup_cell import SETUP_ID, Bundle
from grader.errors import CourseError
from grader.notebooks import extras
from grader.notebooks.files import notebook_path
from grader.notebooks.handout import Handout, read_handout
from tests.environments import ROOT, run

HANDOUT = Handout("02", ("count_text", "calculate"))
VARIANTS = {
    "unpublished": (None, None),
    "published": (Repository("a/b", "main"), None),
    "published, 100 columns": (Repository("ana/" + "c" * 54, "main"), None),
    "published, long name": (Repository("ana/" + "c" * 100, "main"), None),
    "self-contained": (None, Bundle.of("curso.whl", bytes(range(256)))),
}


@pytest.fixture(params=VARIANTS)
def cell(request, monkeypatch):
    repository, bundle = VARIANTS[request.param]
    monkeypatch.setattr(setup_cell, "stamped_repository", lambda: repository)
    return setup_cell.setup_cell(HANDOUT, bundle)


def last_error_without_the_course(cell, folder):
    command = [sys.executable, "-S", "-E", "-X", "utf8", "-c", cell.source]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.stdout == ""
    return done.stderr.splitlines()[-1]


def test_it_does_nothing_where_the_package_is_installed(cell, capsys):
    names = {}
    exec(cell.source, names)
    assert set(names) == {"__builtins__", "grader"}
    assert capsys.readouterr() == ("", "")
    assert read_handout(cell.source) == HANDOUT


def test_it_passes_the_projects_lint(cell, tmp_path):
    path = tmp_path / "aula.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)
    for command in (["check"], ["format", "--diff"]):
        run(sys.executable, "-m", "ruff", *command, "--no-cache", path, cwd=ROOT)


@pytest.mark.parametrize("stranger", ["grader.py", "grader/__init__.py"])
def test_another_grader_is_named_and_not_installed_over(cell, tmp_path, stranger):
    (tmp_path / stranger).parent.mkdir(exist_ok=True)
    (tmp_path / stranger).touch()
    assert f"{stranger} tem o nome do pacote" in last_error_without_the_course(cell, tmp_path)


@pytest.fixture
def answering(tmp_path, monkeypatch):
    """Runs a plain lesson's cell with that answer, on a pip that only says what it was asked."""
    monkeypatch.setattr(setup_cell, "stamped_repository", lambda: None)
    (tmp_path / "pip.py").write_text("import sys; sys.exit(sys.argv[-1])", encoding="utf-8")

    def said(answer):
        done = subprocess.run(
            [sys.executable, "-S", "-E", "-X", "utf8", "-c", setup_cell.setup_cell(HANDOUT).source],
            cwd=tmp_path,
            input=answer,
            capture_output=True,
            encoding="utf-8",
        )
        return done.stderr.strip().splitlines()[-1]

    return said


@pytest.mark.parametrize(
    ("typed", "branch"),
    [
        ("ana/curso.2", ""),
        (" https://github.com/ana/curso.2/ ", ""),
        ("https://github.com/ana/curso.2?tab=readme-ov-file#comece", ""),
        ("git@github.com:ana/curso.2.git", ""),
        ("https://github.com/ana/curso.2/tree/turma/2027", "@turma/2027"),
        ("https://github.com/ana/curso.2/tree/main/lessons", "@main"),
        ("https://github.com/ana/curso.2/archive/refs/heads/main.zip", "@main"),
        ("https://colab.research.google.com/github/ana/curso.2/blob/v1/lessons/00_a.ipynb", "@v1"),
    ],
)
def test_a_plain_lesson_takes_an_address_as_people_copy_it(answering, typed, branch):
    assert answering(typed).endswith(f" @ git+https://github.com/ana/curso.2{branch}")


@pytest.mark.parametrize(
    "typed",
    ["\n", "curso", "https://gitlab.com/ana/curso", "gitlab.com/github/a/b", "a/..", "a/b --pre"],
)
def test_anything_else_never_reaches_pip(answering, typed):
    assert "Isso não é um endereço" in answering(typed)


def test_it_finds_the_course_in_a_zip_and_refuses_another_file(answering, tmp_path):
    with zipfile.ZipFile(tmp_path / "meu curso.zip", "w") as archive:
        archive.writestr("__MACOSX/._curso-main", "")
        archive.writestr("Downloads/curso-main/grader/prontas/__init__.py", "")
    assert answering('"meu curso.zip"').endswith("curso-main")
    assert "Não recebi o ZIP do curso" in answering("pip.py")
    assert "não há a quem perguntar" in answering("")


def test_on_a_learners_computer_an_older_course_is_left_alone(cell, monkeypatch):
    monkeypatch.setattr(grader, "__version__", "0.1.9")
    monkeypatch.setattr(subprocess, "run", None)
    with pytest.raises(Exception, match="mais nova que o curso instalado.*README"):
        exec(cell.source, {})


def test_only_the_libraries_that_a_lesson_lacks_are_installed(monkeypatch, capsys):
    installed, asked = extras.installed_version, []

    def pip(command, **_):
        asked.append(command[3:])
        return subprocess.CompletedProcess(command, 0, "", "")

    monkeypatch.setattr(subprocess, "run", pip)
    monkeypatch.setattr(extras, "installed_version", lambda n: "" if n == "pypdf" else installed(n))
    names = {}
    exec(setup_cell.setup_cell(HANDOUT).source, names)
    assert asked == []
    exec(setup_cell.setup_cell(Handout("14", ())).source, names)
    assert [each.partition("<")[0] for each in asked[-1][3:]] == ["pypdf"]
    assert set(names) == {"__builtins__", "grader", "_preparar"}


@pytest.mark.parametrize(
    ("demand", "cause"),
    [
        ("Requires-Dist: pytest<1", "As versões dos pacotes"),
        ("Requires-Python: >=9", "O curso precisa do Python"),
    ],
)
def test_versions_that_do_not_fit_are_not_blamed_on_the_internet(tmp_path, demand, cause):
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as files:
        metadata = f"Metadata-Version: 2.1\nName: curso\nVersion: 1\n{demand}\n"
        files.writestr("curso-1.dist-info/METADATA", metadata)
        files.writestr("curso-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    cell = setup_cell.setup_cell(HANDOUT, Bundle.of("curso-1-py3-none-any.whl", wheel.getvalue()))
    done = subprocess.run(
        [sys.executable, "-S", "-E", "-X", "utf8", "-c", cell.source],
        cwd=tmp_path,
        env=os.environ | {"PIP_NO_INDEX": "1", "PIP_DRY_RUN": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert f"A instalação falhou. {cause}" in done.stderr
    assert "confira a internet" not in done.stderr


def test_self_contained_notebooks_differ_only_in_that_cell_and_fit(tmp_path):
    built = colab.build_self_contained(tmp_path)
    sources = [*sorted(ROOT.glob("lessons/*.ipynb")), ROOT / "docs/corrigir_no_colab.ipynb"]
    assert [path.name for path in built] == [path.name for path in sources]
    for path, source in zip(built, sources, strict=True):
        assert path.stat().st_size < 1_000_000
        cells, originals = (nbformat.read(each, as_version=4).cells for each in (path, source))
        assert [c.id for c, o in zip(cells, originals, strict=True) if c != o] == [SETUP_ID]
        assert read_handout(cells[1].source) == read_handout(originals[1].source)


def test_an_oversized_notebook_is_refused(tmp_path):
    bundle = Bundle("curso.whl", "A" * 1_000_000)
    with pytest.raises(CourseError, match="limite"):
        colab.write_self_contained(notebook_path("lessons", "02"), bundle, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_file_in_the_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "saida").touch()
    with pytest.raises(CourseError, match="Não consegui gravar em .*saida"):
        colab.build_self_contained(tmp_path / "saida")
