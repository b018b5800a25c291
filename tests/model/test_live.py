import asyncio
import socket
import threading
import traceback

import pytest

from grader import conectar
from grader.model import service as service_module
from grader.model.connect import live_model
from grader.model.origin import origin
from grader.model.refusals import LiveError
from grader.model.service import base_url

KEY = "sk-segredo-123"
EVENTS = "text/event-stream"
PIECE = 'data: {"choices": [{"index": 0, "delta": {"content": "Res"}}]}\n\n'


def invoke(llm):
    return llm.invoke("Oi").content


def ainvoke(llm):
    return asyncio.run(llm.ainvoke("Oi")).content


def stream(llm):
    return "".join(chunk.content for chunk in llm.stream("Oi"))


def astream(llm):
    async def read():
        return "".join([chunk.content async for chunk in llm.astream("Oi")])

    return asyncio.run(read())


every_way = pytest.mark.parametrize("ask", [invoke, ainvoke, stream, astream])


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("GRADER_CHAVE", KEY)


def failure(ask):
    with pytest.raises(LiveError) as raised:
        ask(conectar())
    assert "segredo" not in "".join(traceback.format_exception(raised.value, limit=0))
    cause, way_out = str(raised.value).splitlines()
    assert "escolher_modelo()" in way_out
    return cause


@every_way
def test_it_answers_every_time_and_only_the_service_sees_the_key(ask, live_service, capsys):
    llm = conectar()
    assert [ask(llm), ask(llm)] == ["Resposta 1", "Resposta 2"]
    assert live_service.seen[0].headers["authorization"] == f"Bearer {KEY}"
    assert capsys.readouterr().out == f"Modelo em uso: falso, ao vivo, em {live_service.url}.\n"
    assert KEY not in f"{llm!r}{llm.to_json()}{llm.openai_api_key.get_secret_value()}"


def test_openais_own_settings_go_nowhere(live_service, start_service, monkeypatch):
    other = start_service()
    monkeypatch.delenv("GRADER_CHAVE")
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "segredo")
    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE", "OPENAI_PROXY", "http_proxy"):
        monkeypatch.setenv(name, other.address)
    reply = conectar().invoke("Oi")
    assert origin(reply.response_metadata["model_name"]) == ("live", "falso (ao vivo)")
    assert "segredo" not in str(live_service.seen[0].headers)
    assert other.seen == []


@every_way
@pytest.mark.parametrize(
    ("status", "body", "says"),
    [
        (401, {"error": {"message": f"Incorrect API key provided: {KEY}"}}, "recusou a chave"),
        (400, [{"error": {"message": "Please pass a valid API key"}}], "recusou a chave"),
        (403, "Forbidden", "negou o acesso"),
        (404, {"error": {"message": "model 'falso' not found"}}, "falso não existe"),
        (400, {"error": {"message": "falso does not support tools"}}, "não aceita ferramentas"),
        (404, "404 page not found", "compatível com a da OpenAI"),
        (200, "<html>Entre no Wi-Fi</html>", "compatível com a da OpenAI"),
        (307, "", "compatível com a da OpenAI"),
        (400, {"error": {"message": f"Bad\nfield in {KEY}"}}, "Bad field in ***"),
        (500, {"error": "requires more system memory"}, "more system memory"),
        (200, {"error": {"message": "Upstream is down"}}, "Upstream is down"),
    ],
)
def test_a_refusal_is_one_sentence(ask, status, body, says, live_service):
    live_service.always(status, body)
    assert says in failure(ask)
    assert len(live_service.seen) == 1


@every_way
def test_a_server_that_is_down(ask, live_service, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("GRADER_URL", f"localhost:{unheard.getsockname()[1]}")
        assert "se o servidor está ligado" in failure(ask)


@every_way
def test_a_slow_server(ask, live_service, monkeypatch):
    monkeypatch.setattr(service_module, "LOCAL_SECONDS", 0.05)
    released = threading.Event()
    live_service.respond = lambda *_: released.wait(10)
    assert "não respondeu em 0.05 s" in failure(ask)
    released.set()


@pytest.mark.parametrize("ask", [stream, astream])
@pytest.mark.parametrize(
    ("rest", "says"),
    [
        ("", "no meio"),
        ('data: {"cho', "no meio"),
        (f'data: {{"error": "OOM {KEY}"}}\n\n', "OOM"),
        ('data: {"error": {"code": 429, "message": "Calma"}}\n\n', "Calma"),
        ('data: {"choices": [{"delta": {"content": 7}}]}\n\n', "fora do formato"),
    ],
)
def test_a_stream_that_fails_midway(ask, rest, says, live_service):
    live_service.always(200, PIECE + rest, EVENTS)
    assert says in failure(ask)


def test_a_service_that_cannot_stream(live_service):
    live_service.respond = lambda path, body: live_service.chat(path, body | {"stream": False})
    assert stream(conectar()) == "Resposta 1"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" localhost:1234 ", "http://localhost:1234/v1"),
        ("http://localhost:11434/api/chat", "http://localhost:11434/v1"),
        ("https://servico.example/openai/v1/", "https://servico.example/openai/v1"),
        ("https://servico.example/v1/chat/completions", "https://servico.example/v1"),
    ],
)
def test_addresses_as_people_type_them(typed, meant):
    assert base_url(typed) == meant


@pytest.mark.parametrize(
    "url",
    ["", KEY, f"https://a.example/v1?key={KEY}", f"https://u:{KEY}@a.example", "http://a:porta"],
)
def test_a_bad_address_is_refused_and_not_quoted(url):
    with pytest.raises(LiveError, match="endereço") as raised:
        base_url(url)
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "value", "says"),
    [
        ("GRADER_MODELO", "", "nome do modelo"),
        ("GRADER_MODELO", "sk-segredo-0123456789", "parece ser uma chave"),
        ("GRADER_CHAVE", "sk-segredo\nç", "copie-a"),
    ],
)
def test_incomplete_settings(name, value, says, live_service, monkeypatch):
    monkeypatch.setenv(name, value)
    assert says in failure(invoke)


def test_live_model_is_none_on_the_recordings(live_service, monkeypatch):
    assert invoke(live_model()) == "Resposta 1"
    monkeypatch.delenv("GRADER_URL")
    monkeypatch.delenv("GRADER_MODELO")
    assert live_model() is None
