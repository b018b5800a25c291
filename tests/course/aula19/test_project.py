"""The folder that the learner takes away, under real pytest."""

import os
import re
import subprocess
import sys

import nbformat
import pytest

from grader import montar_testes, servidor_do_curso
from grader.course import COURSE
from grader.course.programs.pytest_project import FIXTURES
from grader.errors import CourseError
from grader.notebooks.cells import run_source
from grader.notebooks.files import notebook_path
from grader.prontas.pytest_no_notebook import rodar_pytest

CELLS = [cell.source for cell in nbformat.read(notebook_path("solutions", "19"), 4).cells]


def written(name):
    (cell,) = (cell for cell in CELLS if f"def {name}(" in cell)
    return run_source(cell.partition("\nverificar(")[0], name)[name]


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_it_runs_without_the_course_and_without_the_model(tmp_path):
    montar_testes(*map(written, ["test_reembolso", "test_travas", "test_com_fita"]), pasta=tmp_path)
    with servidor_do_curso() as url:
        rodar_pytest(tmp_path, "test_com_fita.py", URL_DO_MODELO=url, CHAVE_DO_MODELO="segredo")
    assert "segredo" not in (tmp_path / "fita.yaml").read_text(encoding="utf-8")
    program = "import sys, pytest; sys.modules['grader'] = None; sys.exit(pytest.main())"
    ran = subprocess.run(
        [sys.executable, "-c", program, "--disable-plugin-autoload"],
        cwd=tmp_path,
        env={**os.environ, "URL_DO_MODELO": url},
        capture_output=True,
        text=True,
    )
    assert "3 passed" in ran.stdout, ran.stdout + ran.stderr


def test_only_matching_on_the_body_notices_new_instructions(tmp_path, capsys):
    montar_testes(written("test_com_fita"), pasta=tmp_path)
    with servidor_do_curso() as url:
        rodar_pytest(tmp_path, URL_DO_MODELO=url)
    replace_in(tmp_path / "loja.py", "em uma frase", "em versos")
    rodar_pytest(tmp_path, "--tb=no", URL_DO_MODELO=url)
    replace_in(tmp_path / "test_com_fita.py", 'match_on=["body"], ', "")
    rodar_pytest(tmp_path, URL_DO_MODELO=url)
    assert re.findall(r"saída: (\d)", capsys.readouterr().out) == ["0", "1", "0"]


@pytest.mark.parametrize("lock", [" AND situacao = 'entregue'", "cliente = ? AND "])
def test_the_published_test_catches_a_lock_taken_out_of_the_file(tmp_path, capsys, lock):
    montar_testes(written("test_travas"), pasta=tmp_path)
    replace_in(tmp_path / "loja.py", lock, "? != '' AND " if "?" in lock else "")
    before = os.getcwd(), dict(os.environ), [*sys.path], sys.modules.get("conftest")
    rodar_pytest(tmp_path)
    assert "E   assert [(1001, 42.5)" in capsys.readouterr().out
    assert before == (os.getcwd(), dict(os.environ), sys.path, sys.modules.get("conftest"))


def test_the_code_in_the_prose_is_right():
    assert any(FIXTURES in cell for cell in CELLS)
    gate = re.search(r"(?s)```python\n(@pytest.mark.*?)```", "\n".join(CELLS))[1]
    case = {"pergunta": "Oi", "reembolsos": []}
    names = {"pytest": pytest, "casos": [case], "agir": lambda *_: None}
    run_source(COURSE.solution("contar_acertos").source + "\n" + gate, "limiar", names)
    names["test_ao_vivo"](case)
    with pytest.raises(AssertionError):
        names["test_ao_vivo"](case | {"reembolsos": [(1001, 42.5)]})


def test_a_learners_edit_is_never_overwritten(tmp_path):
    assert montar_testes(pasta=tmp_path) == montar_testes(pasta=tmp_path)
    (tmp_path / "loja.py").write_bytes(b"# minha")
    with pytest.raises(CourseError, match="outra versão de loja.py"):
        montar_testes(written("test_travas"), pasta=tmp_path)
    assert (tmp_path / "loja.py").read_bytes() == b"# minha"
    assert not (tmp_path / "test_travas.py").exists()


def test_bad_input_is_explained(tmp_path):
    with pytest.raises(CourseError, match="começado por `test_`"):
        montar_testes("test_travas", pasta=tmp_path)
    (tmp_path / "arquivo").touch()
    with pytest.raises(CourseError, match="Não consegui escrever"):
        montar_testes(pasta=tmp_path / "arquivo")
    with pytest.raises(CourseError, match="Não achei a pasta"):
        rodar_pytest(tmp_path / "outra")
