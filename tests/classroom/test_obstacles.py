"""An old edition of a lesson, or a library that is missing here, never lowers a grade."""

import json

import pytest

from grader.classroom.reading.lessons import recognise
from grader.classroom.reading.notebook import read_notebook
from grader.course import COURSE
from grader.notebooks import extras
from grader.notebooks.handout import SETUP_TITLE
from tests.activities.making import grader
from tests.classroom.making import cells, corrigir, needs_linux, notebook
from tests.classroom.term.terms import put, turma, work
from tests.releases import first_release

OLD = first_release()["aulas/11_mcp.ipynb"]
OLD_CODE = read_notebook(OLD).code
SIGNED = OLD.replace(b'MATRICULA = \\"\\"', b'MATRICULA = \\"1\\"')
ROSTER = {"alunos.csv": "nome;matricula\nAna Souza;1"}
PIP = '`python -m pip install "mcp<3,>=2.4"`'


def without_setup(code):
    return [source for source in code if not source.startswith(SETUP_TITLE)]


@pytest.fixture(params=["", "1.26.0"], ids=["no mcp", "mcp 1"])
def no_mcp_2(request, monkeypatch):
    real = extras.installed_version
    monkeypatch.setattr(
        extras, "installed_version", lambda name: request.param if name == "mcp" else real(name)
    )


@pytest.mark.parametrize(
    ("content", "is_old"),
    [
        (OLD, True),
        (notebook(OLD_CODE), True),
        (notebook(without_setup(OLD_CODE), **json.loads(OLD)["metadata"]), True),
        (notebook(without_setup(OLD_CODE)), True),
        (notebook(cells("11")), False),
        (notebook(without_setup(cells("11"))), False),
        (notebook([*cells("11"), "from mcp.server.fastmcp import FastMCP"]), False),
        (notebook(cells("02"), **json.loads(OLD)["metadata"]), False),
    ],
    ids=[
        "as handed out",
        "no metadata",
        "no set-up cell",
        "no record at all",
        "today's",
        "today's with no record",
        "today's with an old import",
        "another lesson pasted over it",
    ],
)
def test_the_old_edition_is_told_from_todays(content, is_old):
    assert ("SDK 1" in recognise(read_notebook(content), COURSE, None).obstacle) == is_old


@needs_linux
@pytest.mark.usefixtures("warm_launcher")
def test_corrigir_withholds_the_old_edition_and_grades_todays(tmp_path):
    put(tmp_path, {"t/old.ipynb": OLD, "t/today.ipynb": work("11")})
    entries = {e["arquivo"]: e for e in corrigir(tmp_path / "t", tmp_path / "saida")["entregas"]}
    old = entries["old.ipynb"]
    assert (old["aula"], old["situacao"], old["nota"]) == ("11", "retida", None)
    (reason,) = old["avisos"]
    assert "SDK 1" in reason
    assert entries["today.ipynb"]["nota"] == 10


def test_turma_waits_for_the_teacher_on_the_old_edition(tmp_path):
    put(tmp_path, {**ROSTER, "entregas/11/a.ipynb": SIGNED})
    assert turma(tmp_path) == {"1": ({"11": None}, None)}
    assert "SDK 1" in (tmp_path / "resultado/painel.html").read_text(encoding="utf-8")
    put(tmp_path, {"ajustes.csv": "matricula;atividade;nota\n1;11;9"})
    assert turma(tmp_path) == {"1": ({"11": 9}, 9)}


@needs_linux
@pytest.mark.usefixtures("warm_launcher")
def test_corrigir_withholds_only_the_lesson_whose_library_is_missing(tmp_path, no_mcp_2):
    put(tmp_path, {"t/11.ipynb": work("11"), "t/00.ipynb": work("00")})
    assert PIP in grader("corrigir", tmp_path / "t", "--saida", tmp_path / "saida")
    stored = json.loads((tmp_path / "saida/notas.json").read_bytes())
    entries = {each["aula"]: each for each in stored["entregas"]}
    assert entries["00"]["nota"] == 10
    assert (entries["11"]["situacao"], entries["11"]["nota"]) == ("retida", None)
    assert PIP in entries["11"]["avisos"][0]


def test_turma_names_the_missing_library(tmp_path, no_mcp_2, capsys):
    put(tmp_path, {**ROSTER, "entregas/11/a.ipynb": work("11", enrolment="1")})
    assert turma(tmp_path) == {"1": ({"11": None}, None)}
    assert PIP in capsys.readouterr().out
