"""Lesson 20's project folder: what goes in it, what it spares, and that it runs alone."""

import shutil
import sys
import tomllib
import types
import zipfile

import pytest
from packaging.requirements import Requirement

from grader import montar_servico
from grader.course.programs import service_folder
from grader.errors import CourseError
from grader.model.plain import serving
from grader.model.script import Call, Script
from tests.answers import define, editor
from tests.course.programs.served_folder import command, customer_of, published_as_own
from tests.environments import ROOT

edit = editor("identificar_usuario")
WITH_A_HELPER = """
import jinja2
from grader.prontas.servico.banco import executar_sql

def resumir(token):
    return hashlib.sha256(jinja2.Template("{{ t }}").render(t=token).encode()).hexdigest()
""" + edit(
    "hashlib.sha256(token.encode()).hexdigest()",
    "resumir(token)",
    "conexao.execute(sql, [resumo]).fetchone()",
    "next(iter(executar_sql(banco, sql, [resumo])), None)",
)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    pieces = published_as_own()
    pieces["identificar_usuario"] = define("identificar_usuario", WITH_A_HELPER)
    pieces["receber_aviso"] = lambda banco, segredo, corpo, assinatura: "errada"
    return montar_servico(pieces, str(tmp_path_factory.mktemp("projetos") / "minha loja"))


def test_its_own_tests_pass_without_the_course(card):
    assert "sem o curso, e todos passaram" in card.text
    files = contents(card.caminho)
    assert [name for name, content in files.items() if b"grader" in content] == []
    assert {"README.md", ".gitignore", ".github/workflows/testes.yml"} <= set(files)


def test_a_piece_that_passed_is_the_learners_and_the_card_names_the_others(card):
    files = contents(card.caminho)
    assert b"def resumir" in files["loja/pecas/identificar_usuario.py"]
    assert b"errada" not in files["loja/pecas/receber_aviso.py"]
    assert "4 de 5" in card.text and "`receber_aviso`" in card.text
    assert files["requirements.txt"].lower().endswith(b"\njinja2\n")


def test_it_asks_for_the_versions_that_the_course_is_tested_on(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ours = map(Requirement, project["dependencies"] + project["optional-dependencies"]["aula20"])
    asked = (montar_servico({}, str(tmp_path)).caminho / "requirements.txt").read_text("utf-8")
    assert set(map(Requirement, asked.split())) <= set(ours)


def test_it_answers_a_customer_on_uvicorn(card, tmp_path):
    folder = shutil.copytree(card.caminho, tmp_path / "loja")
    script = Script(Call("rastrear", {"numero": 1002}), "Está chegando.")
    with serving(script.model()) as url, customer_of(folder, url, "m") as http:
        reply = http.post("/conversa", json={"texto": "Cadê o 1002?"}).json()
        assert "/conversa" in http.get("/openapi.json").json()["paths"]
    assert reply == {"resposta": "Está chegando.", "aguardando": False}
    assert script.requests[1]["messages"][-1]["content"] == "Situação do pedido 1002: a caminho."


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        (["servir"], {"MODELO_URL": ""}, "Falta a variável MODELO_URL"),
        (["servir"], {"MODELO_URL": "u", "MODELO_NOME": "m", "LOJA_SEGREDO": "1"}, "pelo menos 16"),
        (["cadastrar", "ana"], {}, "pelo menos 8"),
        (["cadastrar", "ana/maria"], {}, "só letras"),
    ],
)
def test_a_bad_command_is_explained(tmp_path, arguments, settings, words):
    done = command(montar_servico({}, str(tmp_path)).caminho, *arguments, **settings)
    assert done.returncode == 1 and words in done.stderr


def test_a_piece_that_works_only_in_the_notebook_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(service_folder, "answer_source", lambda *_: "identificar_usuario = oi\n")
    with pytest.raises(CourseError, match="NameError"):
        montar_servico({"identificar_usuario": define("identificar_usuario", edit())}, tmp_path)
    assert contents(tmp_path) == {}


def test_nothing_of_the_learners_is_overwritten(tmp_path):
    folder = tmp_path / "loja"
    assert [montar_servico({}, str(folder)).caminho for _ in range(2)] == [folder, folder]
    (folder / "README.md").write_text("Meu.", encoding="utf-8")
    (tmp_path / "loja_2").write_text("Um arquivo.", encoding="utf-8")
    before = contents(folder)
    again = montar_servico({}, str(folder))
    assert again.caminho == tmp_path / "loja_3" and "Não mexi" in again.text
    assert contents(folder) == before


def test_bad_arguments_are_explained(tmp_path):
    for pieces in (print, {"outra": print}):
        with pytest.raises(CourseError, match="dicionário"):
            montar_servico(pieces)
    (tmp_path / "arquivo").touch()
    with pytest.raises(CourseError, match="escolha outra pasta"):
        montar_servico({}, str(tmp_path / "arquivo" / "loja"))


def test_colab_downloads_it_whole(tmp_path, colab_secrets):
    downloads = []
    sys.modules["google.colab"].files = types.SimpleNamespace(download=downloads.append)
    folder = montar_servico({}, str(tmp_path / "loja")).caminho
    with zipfile.ZipFile(downloads[0]) as archive:
        assert {f"loja/{name}" for name in contents(folder)} <= set(archive.namelist())
