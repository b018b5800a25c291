import shutil

import pytest

from grader.classroom.protocol import Limits
from grader.classroom.term import cache, command
from grader.errors import CourseError
from tests.activities.making import edited, grader
from tests.classroom.making import needs_linux
from tests.classroom.term.terms import put, turma, work

TERM = {
    "alunos.csv": "nome;matricula\nAna Souza;1\nBruno Lima;2",
    "entregas/00/a.ipynb": work(enrolment="1"),
    "entregas/00/b.ipynb": work(solved=[], enrolment="2"),
}


def written(folder):
    """All but the workbook, which holds the time."""
    paths = (folder / "resultado").rglob("[!.]*.*")
    return {str(p.relative_to(folder)): p.read_bytes() for p in paths if p.suffix != ".xlsx"}


def test_only_what_changed_is_graded_again(tmp_path, graded, monkeypatch):
    def again(files=(), **options):
        graded.clear()
        turma(put(tmp_path, dict(files)), **options)
        return sorted(graded)

    assert again(TERM) == ["a.ipynb", "b.ipynb"]
    assert again({"ajustes.csv": "matricula;atividade;nota\n2;00;7"}) == []
    assert again({"turma.toml": '[atividades.00]\nanular = ["limpar_cep"]'}) == []
    assert again({"entregas/00/b.ipynb": work(enrolment="2")}) == ["b.ipynb"]
    assert again({"entregas/00/c.ipynb": work(enrolment="2", extra=["# retida"])}) == ["c.ipynb"]
    assert again() == ["c.ipynb"]
    assert len(again(limits=Limits(cell_seconds=5))) == 3
    assert len(again()) == 3
    put(tmp_path, {"libraries/langchain-99.dist-info/METADATA": ""})
    monkeypatch.syspath_prepend(tmp_path / "libraries")
    assert len(again()) == 3


def test_the_graders_code_is_part_of_the_key(tmp_path, monkeypatch):
    monkeypatch.setattr(cache.grader, "__file__", tmp_path / "__init__.py")
    digests = set()
    for source in ("a = 1", "a = 2"):
        put(tmp_path, {"checking/cases.py": source})
        digests.add(cache.grader_digest())
    assert len(digests) == 2


def test_the_results_depend_on_nothing_but_the_folder(tmp_path, graded):
    turma(put(tmp_path, TERM | {"entregas/01/a.ipynb": work("01", enrolment="1")}))
    shutil.rmtree(tmp_path / "entregas/01")
    (tmp_path / "entregas/00/b.ipynb").unlink()
    put(tmp_path, {"alunos.csv": "nome;matricula\nAna Souza;1"})
    with (tmp_path / "resultado" / cache.NAME).open("ab") as file:
        file.write(b'\n{"formato": 1, "key": "cut sh')
    turma(tmp_path)
    assert len(graded) == 3
    after_changes = written(tmp_path)
    shutil.rmtree(tmp_path / "resultado")
    turma(tmp_path)
    assert written(tmp_path) == after_changes


def test_ctrl_c_keeps_what_was_graded_and_leaves_the_last_results(tmp_path, graded):
    turma(put(tmp_path, TERM))
    before = written(tmp_path)
    put(tmp_path, {"entregas/01/c.ipynb": work("01", enrolment="1", extra=["# ctrl-c"])})
    put(tmp_path, {"entregas/01/d.ipynb": work("01", enrolment="2")})
    assert not command.grade_term(command.TermOrder(tmp_path))
    assert written(tmp_path) == before
    assert turma(tmp_path)["2"] == ({"00": 0, "01": 10}, 5)
    assert graded == ["a.ipynb", "b.ipynb", "c.ipynb", "d.ipynb"]


def test_a_file_that_the_teacher_edited_is_kept(tmp_path, graded, capsys):
    turma(put(tmp_path, TERM))
    turma(put(tmp_path, {"resultado/boletim.xlsx": "mine", "resultado/alunos/notas.txt": "mine"}))
    (kept,) = (tmp_path / "resultado/anteriores").glob("*/boletim.xlsx")
    assert kept.read_bytes() == (tmp_path / "resultado/alunos/notas.txt").read_bytes() == b"mine"
    assert "Você tinha editado boletim.xlsx" in capsys.readouterr().out


def test_a_file_that_cannot_be_replaced_changes_none(tmp_path, graded):
    turma(put(tmp_path, TERM))
    before = written(tmp_path)
    (tmp_path / "resultado/boletim.xlsx").unlink()
    (tmp_path / "resultado/boletim.xlsx").mkdir()
    with pytest.raises(CourseError, match="boletim.xlsx.*Excel"):
        turma(put(tmp_path, {"ajustes.csv": "matricula;atividade;nota\n2;00;7"}))
    assert written(tmp_path) == before


@needs_linux
@pytest.mark.usefixtures("warm_launcher")
def test_a_notebook_with_a_cell_that_passed_a_limit_is_run_again(tmp_path, capsys):
    put(tmp_path, TERM | {"entregas/00/a.ipynb": work(enrolment="1", extra=["while 1: pass"])})
    for _ in range(2):
        assert turma(tmp_path, limits=Limits(cell_seconds=1))["1"] == ({"00": 10}, 10)
    assert "agora: 1. Sem mudança desde a última vez: 1." in capsys.readouterr().out


@needs_linux
@pytest.mark.usefixtures("warm_launcher")
def test_a_notebook_whose_check_ran_out_of_time_is_run_again(tmp_path):
    # Only its first call hangs, so that one check is waited for.
    slow = """calls = []
def limpar_cep(cep):
    calls.append(cep)
    while len(calls) == 1: pass
verificar("limpar_cep", limpar_cep)"""
    turma(put(tmp_path, TERM | {"entregas/00/a.ipynb": work(enrolment="1", extra=[slow])}))
    assert len((tmp_path / "resultado" / cache.NAME).read_bytes().splitlines()) == 1


def test_a_change_in_the_teachers_notebook_grades_its_submissions_again(tmp_path, graded):
    grader("nova", source := tmp_path / "lista1.ipynb")
    policy = '[atividades.lista]\nfonte = "lista1.ipynb"'
    put(tmp_path, {"turma.toml": policy, "entregas/lista/Ana Souza.ipynb": source.read_bytes()})
    put(tmp_path, {"alunos.csv": TERM["alunos.csv"]})
    assert turma(tmp_path)["1"] == turma(tmp_path)["1"] == ({"lista": 10}, 10)
    assert len(graded) == 1
    source.write_bytes(edited(source, ("# oculto", "# oculto\nimport math")))
    turma(tmp_path)
    assert len(graded) == 2
