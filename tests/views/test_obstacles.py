"""`verificar` blames no answer for a missing library or for an old edition of its lesson."""

import sys

import pytest

from grader import dica, progresso, verificar
from grader.errors import CourseError
from grader.notebooks import extras
from grader.progress import store
from grader.progress.marks import Marks

OLD_EXERCISES = "servidor_do_caixa chamar_no_servidor servidor_do_crediario perguntar_via_mcp"


async def client(sessao, nome, argumentos):
    return "Erro: sempre"


def test_a_missing_library_gives_the_pip_line_and_no_mark(monkeypatch):
    real = extras.installed_version
    monkeypatch.setattr(extras, "installed_version", lambda n: "" if n == "mcp" else real(n))
    monkeypatch.setitem(sys.modules, "mcp", None)
    with pytest.raises(CourseError, match=r'pip install "mcp<3,>=2\.4"'):
        verificar("chamar_no_servidor", client)
    assert dica("chamar_no_servidor")
    assert verificar("calcular_troco", lambda pago, preco: 0).status == "incorreto"


def test_the_old_edition_is_sent_to_todays(monkeypatch):
    history = [f"# aula 11 [{OLD_EXERCISES}] 7ac7b81a"]
    monkeypatch.setattr(sys.modules["__main__"], "_ih", history, raising=False)
    with pytest.raises(CourseError, match=r"SDK 1.*Abra a aula de hoje"):
        verificar("chamar_no_servidor", client)


def test_marks_earned_on_the_old_edition_still_show():
    blank = repr(progresso())
    old = Marks(dict.fromkeys(OLD_EXERCISES.split(), 1.0), {"mcp_excecao_no_servidor": 1.0})
    store.current().add(old)
    assert repr(progresso()) != blank
    assert store.current().load() == old
