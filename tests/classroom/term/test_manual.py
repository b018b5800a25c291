"""An activity that the teacher grades, such as the teaching plan's open project."""

import re

import pytest

from grader.errors import CourseError
from tests.classroom.term.terms import FIRST, put, turma, work
from tests.test_teaching_plan import PLAN

TITLES = "matricula;atividade;nota;arquivo;motivo\n"
RULES = "descartar = 1\n[atividades]\nprojeto = { manual = true, peso = 3 }"


@pytest.fixture
def term(tmp_path, graded):
    files = {
        "alunos.csv": "Nome;Matrícula\nAna Souza;0012345\nBia Lima;2",
        "turma.toml": RULES,
        "entregas/00/a.ipynb": work(solved=FIRST, enrolment="0012345"),
    }
    return put(tmp_path, files)


def test_it_counts_from_the_first_grade_and_whoever_has_none_waits(term, capsys):
    put(term, {"ajustes.csv": TITLES + "2;projeto;dispensado;;"})
    assert turma(term) == {"0012345": ({"00": 10}, 10), "2": ({"00": 0}, 0)}
    assert "sem nota em ajustes.csv, e por isso fora da média: projeto" in capsys.readouterr().out

    put(term, {"ajustes.csv": TITLES + "0012345;Projeto;6;;"})
    assert turma(term) == {
        "0012345": ({"00": 10, "projeto": 6}, 7),
        "2": ({"00": 0, "projeto": None}, None),
    }
    panel = (term / "resultado/painel.html").read_text(encoding="utf-8")
    assert "2;projeto;0;;" in panel
    assert "atividades/projeto" not in panel
    assert "nenhuma entrega" not in capsys.readouterr().out


def test_its_folder_is_not_read(term, graded):
    files = {
        "entregas/projeto/b.ipynb": work(solved=FIRST, enrolment="2"),
        "ajustes.csv": TITLES + "0012345;projeto;dispensado;;\n2;projeto;4;;",
    }
    assert turma(put(term, files))["2"] == ({"00": 0, "projeto": 4}, 3)
    assert graded == ["a.ipynb"]


def test_the_files_of_the_teaching_plan_work_as_printed(term):
    rules, grades = (re.search(rf"```{k}\n(.*?)```", PLAN, re.DOTALL)[1] for k in ("toml", "text"))
    put(term, {"turma.toml": rules, "ajustes.csv": grades})
    assert turma(term)["0012345"] == ({"00": 10, "projeto": 8.5}, 8.5)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"turma.toml": "[atividades.projeto]\npeso = 3"}, "manual = true"),
        ({"turma.toml": "", "entregas/projeto/a.zip": ""}, "manual = true"),
        ({"turma.toml": "[atividades.projeto]\nmanual = 'sim'"}, "linha 2: `manual` leva"),
        ({"turma.toml": "[atividades.p]\nmanual = true\natraso = 0.2"}, "linha 3: `atraso` não"),
        ({"ajustes.csv": TITLES + "2;projeto;5;b.zip;"}, "linha 2: projeto é `manual`"),
    ],
)
def test_a_slip_is_named(term, files, said):
    with pytest.raises(CourseError, match=said):
        turma(put(term, files))
