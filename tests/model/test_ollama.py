import asyncio
import json
import os
import shutil

import pytest

from grader import conectar, settings
from grader.model import ollama
from grader.model import service as service_module
from grader.model.refusals import LIGHT_MODEL, LiveError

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
    for name in ("bash", "sh", "cp", "sleep") if os.name != "nt" else ():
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
    monkeypatch.setattr(service_module, "OLLAMA_ADDRESS", service.address)
    return service


def test_a_missing_model_is_pulled_once_after_saying_its_size(fake_ollama, capsys, monkeypatch):
    monkeypatch.setenv("GRADER_CHAVE", "sk-segredo")
    conectar("ollama").invoke("Oi")
    said = capsys.readouterr().out
    assert said.index("gemma4:e2b (7,2 GB)") < said.index("4.00M/4.00M") < said.index("ao vivo")
    assert conectar().model_name == "gemma4:e2b"
    assert [r.path for r in fake_ollama.seen].count("/api/pull") == 1
    assert not any(r.headers["authorization"] for r in fake_ollama.seen)


def test_a_lighter_model_is_offered_before_a_download_and_after_running_out(fake_ollama, capsys):
    llm = conectar("ollama")
    assert f'conectar("ollama", "{LIGHT_MODEL}")' in capsys.readouterr().out
    fake_ollama.always(500, {"error": "model requires more system memory (9 GiB)"})
    with pytest.raises(LiveError, match=f"{LIGHT_MODEL}.*9 GiB"):
        llm.invoke("Oi")


def test_only_ollama_is_told_not_to_think_and_gets_the_limit_it_reads(fake_ollama, start_service):
    other = start_service()
    conectar("ollama").invoke("Oi", max_tokens=5)
    settings.choose_for_this_process(settings.Choice(other.url, "m"))
    conectar().invoke("Oi", max_tokens=5)
    sent = [fake_ollama.seen[-1].body, other.seen[-1].body]
    assert [(b.get("reasoning_effort"), b.get("max_tokens")) for b in sent] == [
        ("none", 5),
        (None, None),
    ]


def test_what_ollama_ignores_is_sent_all_the_same_and_its_reply_is_not_mended(fake_ollama):
    schema = {"type": "object", "properties": {"n": {"type": "integer", "maximum": 3}}}
    tool = {"type": "function", "function": {"name": "f", "parameters": schema}}
    llm = conectar("ollama").bind_tools([tool], tool_choice="any", parallel_tool_calls=False)
    fake_ollama.arguments = '{"n": 9}'
    assert llm.invoke("Oi").tool_calls[0]["args"] == {"n": 9}
    assert fake_ollama.seen[-1].body["tools"] == [tool]
    fake_ollama.respond = lambda path, body: fake_ollama.chat(path, body | {"tools": []})
    assert llm.invoke("Oi").tool_calls == []


def test_requests_made_together_are_all_answered_one_at_a_time(fake_ollama):
    llm = conectar("ollama")

    def in_turn(path, body):
        with fake_ollama.lock:
            return fake_ollama.chat(path, body)

    fake_ollama.respond = in_turn
    assert all(reply.content for reply in asyncio.run(llm.abatch(["Oi"] * 6)))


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
        f"echo $$ > {serving}; exec sleep 60",
    )
    write_program(programs / "apt-get", f'echo "$@" >> {apt}')
    write_program(programs / "curl", f"echo cp {tmp_path / 'ollama'} {programs}")
    fake_ollama.is_up = lambda: serving.exists() and serving.stat().st_size
    colab_secrets["GRADER_URL"] = "ollama"
    assert conectar().invoke("Oi").content.startswith("Resposta")
    assert "zstd" in apt.read_text(encoding="utf-8")
    server = ollama._servers.pop()
    assert int(serving.read_bytes()) == server.pid == os.getsid(server.pid)
    server.stdin.close()  # As the kernel's death does.
    assert server.wait(30) < 0


@posix_only
def test_failures_on_colab(fake_ollama, programs, colab_secrets):
    fake_ollama.is_up = lambda: False
    write_program(programs / "apt-get", "true")
    write_program(programs / "curl", "echo 'echo ERROR: sem rede; echo tchau >&2; exit 1'")
    with pytest.raises(LiveError, match="instalação do Ollama falhou \\(ERROR: sem rede\\)"):
        conectar("ollama")
    write_program(programs / "ollama", "exit 1")
    with pytest.raises(LiveError, match="não iniciou"):
        conectar("ollama")
