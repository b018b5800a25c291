"""Lesson 05's `agente.py`: how it is put together, and how it behaves in a terminal."""

import os
import shlex
import socket
import subprocess
import sys

import pytest

from grader import montar_agente, settings
from grader.errors import CourseError
from grader.model import service as service_module
from grader.model.plain import serving
from grader.model.script import Call, Script
from grader.model.standalone import configured_service
from grader.settings import Choice
from tests.answers import define, editor

edit = editor("responder")
# Names that the course's part of the file also has, and what only a notebook gives unasked.
DRESSED = (
    "import concurrent.futures\nimport re\nPath = 'Erro'\nLiveService = re.compile('@')\n"
    + edit(
        'f"Erro:',
        'f"{Path}:',
        "str(saida)",
        "LiveService.sub('@', str(saida)) if concurrent.futures else ''",
    )
)


def assemble(source, folder):
    return montar_agente(define("responder", source), str(folder))


def run(path, *words, **variables):
    # With -I and -S, nothing but the standard library can be imported.
    command = [sys.executable, "-I", "-S", "-X", "utf8", path, *words]
    env = os.environ | {"GRADER_MODELO": ""} | variables
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=60)


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    return assemble(DRESSED, tmp_path_factory.mktemp("agentes") / "meu agente")


def test_the_cards_command_runs_the_learners_loop_alone(card):
    assert "o seu `responder`" in repr(card)
    _, path, question = shlex.split(repr(card).splitlines()[-1])
    script = Script(Call("ler_arquivo", {"nome": "notas.txt"}), "Às 15h.")
    with serving(script.model()) as url:
        done = run(path, question, GRADER_URL=url)
    assert "[ferramenta] ler_arquivo('notas.txt')" in done.stdout
    assert done.stdout.endswith("Às 15h.\n(rodadas: 2)\n")
    assert script.requests[0]["messages"][-1]["content"] == question
    assert "15h" in script.requests[1]["messages"][-1]["content"]


def test_the_second_export_takes_the_name_and_loses_nothing(tmp_path):
    first = assemble("def responder(pedido, cerebro, ferramentas, max_rodadas=5): ...", tmp_path)
    assert "o loop do curso" in repr(first) and "max_rodadas" not in first._repr_html_()
    ours, notes = first.caminho.read_bytes(), tmp_path / "trabalho" / "notas.txt"
    notes.write_text("meu", encoding="utf-8")
    second = assemble(edit("Parei", "Cansei"), tmp_path)
    assert second.caminho == first.caminho and b"Cansei" in second.caminho.read_bytes()
    assert "agente_anterior_1.py" in repr(second)
    assert (tmp_path / "agente_anterior_1.py").read_bytes() == ours
    assert notes.read_text(encoding="utf-8") == "meu"
    with pytest.raises(CourseError, match="escolha outra pasta"):
        assemble(edit(), notes)


@pytest.mark.parametrize(
    "change",
    [("str(saida)", "globals()['texto'](saida)"), ("erro!r", "globals()['texto'](erro)")],
    ids=["in every run", "only when a tool fails"],
)
def test_a_program_that_fails_its_proof_is_not_written(change, tmp_path):
    source = "texto = str\n" + edit(*change)
    with pytest.raises(CourseError, match="Ensaiei o programa.*(KeyError|não passa)"):
        assemble(source, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_trouble_in_the_terminal_is_told_in_words(card, service):
    service.always(400, {"error": {"message": "Bad sk-segredo"}})
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        off = f"localhost:{deaf.getsockname()[1]}"
        outcomes = {
            "Faltou o pedido": run(card.caminho),
            "“Bad ***”": run(card.caminho, "Oi", GRADER_URL=service.url, GRADER_CHAVE="sk-segredo"),
            "se o servidor está ligado": run(card.caminho, "Oi", GRADER_URL=off),
            "deve ser como https": run(card.caminho, "Oi", GRADER_URL="sem-protocolo"),
            "não leva as gravações": run(card.caminho, "Oi", GRADER_MODELO="gravado"),
        }
    for words, done in outcomes.items():
        assert done.returncode == 1 and words in done.stderr and "Traceback" not in done.stderr


def test_it_uses_the_forms_choice_and_holds_no_key(nothing_chosen, service, tmp_path):
    settings.save_choice(Choice(service.url, "escolhido", "sk-segredo"))
    path = assemble(edit(), tmp_path / "agente").caminho
    assert b"sk-segredo" not in path.read_bytes() and service.seen == []
    done = run(path, "Oi", GRADER_PASTA="")
    assert done.returncode == 0 and "Modelo escolhido no curso: escolhido" in done.stderr
    assert service.seen[0].headers["authorization"] == "Bearer sk-segredo"


@pytest.mark.parametrize("url", ["", "ollama"])
def test_ollama_is_the_default_and_gets_no_key(url, nothing_chosen, monkeypatch):
    for name, value in {"URL": url, "MODELO": "leve", "CHAVE": "sk-segredo"}.items():
        monkeypatch.setenv(f"GRADER_{name}", value)
    assert configured_service("") == service_module.service_for(Choice("ollama", "leve"))
