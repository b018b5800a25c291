"""Lesson 05's `agente.py`: how it is put together, and how it behaves in a terminal."""

import os
import socket
import subprocess
import sys

import pytest

from grader import montar_agente
from grader.errors import CourseError
from grader.model.plain import serving
from grader.model.script import Call, Script
from grader.model.transport import Model, OfflineTransport
from grader.prontas.terminal import criar_leitor
from tests.answers import define, editor
from tests.answers.aula05 import RECURSIVE, WHILE

edit = editor("responder")
DRESSED = "from json import loads\nfrom typing import Any\nimport json as js\nLIMITE = 5\n" + edit(
    "json.loads",
    "loads",
    "str(saida)",
    "js.dumps(saida)",
    "max_rodadas=5",
    "max_rodadas: Any = LIMITE",
)


def assemble(source, folder):
    return montar_agente(define("responder", source), str(folder))


def run(path, url, *words):
    # With -I and -S, nothing but the standard library can be imported.
    command = [sys.executable, "-I", "-S", "-X", "utf8", path, *words]
    env = os.environ | {"GRADER_URL": url}
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=30)


def served(script):
    return serving(Model("roteiro", OfflineTransport(script._answer)))


@pytest.mark.parametrize("source", [edit(), WHILE, RECURSIVE, DRESSED], ids=range(4))
def test_the_learners_loop_runs_alone_over_http(source, tmp_path):
    card = assemble(source, tmp_path / "meu agente")
    assert "o seu `responder`" in repr(card)
    script = Script(Call("ler_arquivo", {"nome": "notas.txt"}), "Às 15h.")
    with served(script) as url:
        done = run(card.caminho, url, "Quando", "é?")
    assert "[ferramenta] ler_arquivo('notas.txt')" in done.stdout
    assert done.stdout.endswith("Às 15h.\n(rodadas: 2)\n")
    assert script.requests[0]["messages"][-1]["content"] == "Quando é?"
    assert "15h" in script.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def responder(pedido, cerebro, ferramentas, max_rodadas=5): ...", "ainda não passou"),
        ("from pydantic_core import from_json\n" + edit("json.loads", "from_json"), "biblioteca"),
        (edit("    for rodada", "    import httpx\n    for rodada"), "usa `httpx`"),
        ("Path = 'Erro'\n" + edit('f"Erro:', 'f"{Path}:'), "o nome `Path`"),
        ("import re\nR = re.compile('x')\n" + edit("str(saida)", "R.sub('x', str(saida))"), "`R`"),
        ("texto = lambda x: str(x)\n" + edit("str(saida)", "texto(saida)"), "`def` comum"),
    ],
    ids=range(6),
)
def test_a_loop_that_cannot_go_gives_way_to_the_courses_unseen(source, reason, tmp_path):
    card = assemble(source, tmp_path)
    assert "o loop do curso" in repr(card) and reason in repr(card)
    assert edit() in card.caminho.read_text(encoding="utf-8")
    assert "max_rodadas" not in card._repr_html_()


def test_nothing_of_the_learners_is_overwritten(tmp_path):
    first = assemble(edit(), tmp_path).caminho
    assert assemble(edit(), tmp_path).caminho == first
    notes = tmp_path / "trabalho" / "notas.txt"
    for path in (first, notes):
        path.write_text("meu", encoding="utf-8")
    assert assemble(edit(), tmp_path).caminho.name == "agente_2.py"
    assert {path.read_text(encoding="utf-8") for path in (first, notes)} == {"meu"}
    with pytest.raises(CourseError, match="escolha outra pasta"):
        assemble(edit(), notes)


def test_trouble_in_the_terminal_is_one_sentence(tmp_path):
    path = assemble(edit(), tmp_path).caminho
    with served(Script()) as url, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        outcomes = {
            "Faltou o pedido": run(path, url),
            "Confira GRADER_MODELO e GRADER_URL": run(path, url + "/errado", "Oi"),
            "O roteiro acabou": run(path, url, "Oi"),
            "Ligue o Ollama": run(path, f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", "Oi"),
            "termina em /v1": run(path, "sem-protocolo", "Oi"),
        }
    for words, done in outcomes.items():
        assert done.returncode == 1 and words in done.stderr and done.stderr.count("\n") == 1


def test_the_reader_opens_only_what_is_in_its_folder(tmp_path):
    folder, secret = tmp_path / "trabalho", tmp_path / "senhas.txt"
    folder.mkdir()
    secret.write_text("1234", encoding="utf-8")
    (folder / "bloco.txt").write_text("pão", encoding="utf-8-sig")
    (folder / "antigo.txt").write_text("pão", encoding="cp1252")
    if os.name != "nt":
        (folder / "atalho.txt").symlink_to(secret)
    read = criar_leitor(folder)
    assert read("bloco.txt") == "pão"
    assert "UTF-8" in read("antigo.txt")
    for name in ("../senhas.txt", str(secret), "atalho.txt", "..", ""):
        assert read(name).endswith("Os arquivos são: antigo.txt, bloco.txt.")
