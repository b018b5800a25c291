import json
import os
import shutil

import pytest

from grader import conectar
from grader.model import ollama
from grader.model.service import LiveError

posix_only = pytest.mark.skipif(os.name == "nt", reason="Colab is Linux")
PULL = [
    {"status": "pulling manifest"},
    {"digest": "a", "total": 3_000_000},
    {"digest": "a", "total": 3_000_000, "completed": 3_000_000},
    {"digest": "b", "total": 1_000_000, "completed": 1_000_000},
    {"status": "success"},
]


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty PATH, so that only the programs a test writes can run."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("bash", "sh", "cp") if os.name != "nt" else ():
        (folder / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return folder


def write_program(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
    path.chmod(0o755)


@pytest.fixture
def fake_ollama(service, monkeypatch, programs):
    service.models, service.pull, service.is_up = set(), PULL, lambda: True

    def respond(path, body):
        if path == "/api/version":
            return 200 if service.is_up() else 503, "application/json", "{}"
        if path == "/api/show":
            return 200 if body["model"] in service.models else 404, "application/json", "{}"
        if path == "/api/pull":
            service.models.add(body["model"])
            return 200, "application/x-ndjson", "\n".join(map(json.dumps, service.pull))
        return service.chat(path, body)

    service.respond = respond
    monkeypatch.setattr(ollama, "ADDRESS", service.address)
    return service


def test_a_missing_model_is_pulled_once_after_saying_its_size(fake_ollama, capsys, monkeypatch):
    monkeypatch.setenv("GRADER_CHAVE", "sk-segredo")
    conectar("ollama").invoke("Oi")
    said = capsys.readouterr().out
    assert said.index("gemma4:e2b (7,2 GB)") < said.index("4.00M/4.00M") < said.index("ao vivo")
    assert conectar().model_name == "gemma4:e2b"
    assert [r.path for r in fake_ollama.seen].count("/api/pull") == 1
    assert not any(r.headers["authorization"] for r in fake_ollama.seen)


@pytest.mark.parametrize(
    ("events", "says"),
    [
        ([{"error": "pull model manifest: file does not exist"}], "não conhece o modelo x"),
        ([{"error": "412: requires a newer version of Ollama"}], "atualize-o"),
        ([{"error": "no space left on device"}], "no space left"),
        (PULL[:2], "parou no meio"),
    ],
)
def test_a_failed_pull(fake_ollama, events, says):
    fake_ollama.pull = events
    with pytest.raises(LiveError, match=says):
        conectar("ollama", "x")
    assert conectar().model_name == "gravado"


def test_outside_colab_nothing_is_installed(fake_ollama):
    fake_ollama.is_up = lambda: False
    with pytest.raises(LiveError, match="ollama.com/download"):
        conectar("ollama")


@posix_only
def test_on_colab_it_is_installed_and_started(fake_ollama, programs, colab_secrets, tmp_path):
    apt, serving = tmp_path / "apt", tmp_path / "serving"
    write_program(
        tmp_path / "ollama",
        f'echo "$1" > {serving}; exec {shutil.which("sleep", path=os.defpath)} 2',
    )
    write_program(programs / "apt-get", f'echo "$@" >> {apt}')
    write_program(programs / "curl", f"echo cp {tmp_path / 'ollama'} {programs}")
    fake_ollama.is_up = serving.exists
    colab_secrets["GRADER_URL"] = "ollama"
    assert conectar().invoke("Oi").content.startswith("Resposta")
    assert "zstd" in apt.read_text(encoding="utf-8")


@posix_only
def test_failures_on_colab(fake_ollama, programs, colab_secrets):
    fake_ollama.is_up = lambda: False
    write_program(programs / "apt-get", "true")
    write_program(programs / "curl", "echo sem rede >&2; exit 6")
    with pytest.raises(LiveError, match="instalação do Ollama falhou \\(sem rede\\)"):
        conectar("ollama")
    write_program(programs / "ollama", "exit 1")
    with pytest.raises(LiveError, match="não iniciou"):
        conectar("ollama")
