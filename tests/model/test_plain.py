import http.client
import json
import urllib.error
import urllib.request
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from grader import conectar_cerebro, servidor_do_curso
from grader.errors import CourseError
from grader.model import plain

QUESTION = [{"role": "user", "content": "100 °C?"}]
TOOLS = [{"type": "function", "function": {"name": "converter"}}]


def post(url, body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    with urllib.request.urlopen(f"{url}/chat/completions", data) as response:
        return json.load(response)["choices"][0]["message"]


def connection(url):
    return http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)


def test_the_function_and_the_server_share_their_recordings(recording, service):
    with recording():
        asked = conectar_cerebro(TOOLS)(QUESTION)
    with servidor_do_curso() as url:
        assert post(url, {"model": "qualquer", "messages": QUESTION, "tools": TOOLS}) == asked
    assert asked["tool_calls"][0]["function"]["arguments"] == '{"celsius":100}'
    assert len(service.seen) == 1


def test_changing_a_reply_does_not_change_the_recording(recording):
    with recording():
        conectar_cerebro()(QUESTION)
    conectar_cerebro()(QUESTION)["content"] = "mudou"
    assert conectar_cerebro()(QUESTION)["content"] == "Resposta 1"


def test_the_server_adds_the_model_and_key_only_on_its_own_path(live_service, monkeypatch):
    monkeypatch.setenv("GRADER_CHAVE", "sk-segredo")
    with servidor_do_curso() as url:
        assert post(url, {"model": "outro", "messages": QUESTION})["content"] == "Resposta 1"
        with pytest.raises(urllib.error.HTTPError, match="404"):
            post(url.rsplit("/", 2)[0] + "/v1", {"messages": QUESTION})
    (seen,) = live_service.seen
    assert (seen.body["model"], seen.headers["authorization"]) == ("falso", "Bearer sk-segredo")


@pytest.mark.parametrize(
    ("body", "says"),
    [({"messages": QUESTION}, "Não há resposta gravada"), (b"oi", "JSON"), ([], "lista")],
)
def test_the_server_says_why_in_its_status_line(body, says, capsys):
    with servidor_do_curso() as url, pytest.raises(urllib.error.HTTPError, match=says):
        post(url, body)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("path", "length", "status"),
    [("/errado", 10**9, 404), ("", 10**9, 413), ("", -1, 411), ("", "muito", 411)],
)
def test_the_server_refuses_before_it_reads(path, length, status):
    with servidor_do_curso() as url, closing(connection(url)) as client:
        target = f"{urlsplit(url).path}{path}/chat/completions"
        client.request("POST", target, headers={"content-length": str(length)})
        assert client.getresponse().status == status


def test_the_server_hangs_up_on_a_client_that_stops_sending(monkeypatch, capsys):
    monkeypatch.setattr(plain, "_SILENCE_SECONDS", 0.01)
    with servidor_do_curso() as url, closing(connection(url)) as client:
        client.connect()
        assert client.sock.recv(1) == b""
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("tools", "messages", "says"),
    [
        (None, "Oi", "lista de dicionários"),
        (None, [{"content": "Oi"}], "lista de dicionários"),
        (None, [{"role": "tool", "content": 212}], "deve ser texto"),
        (None, [{"role": "assistant", "tool_calls": ["f"]}], "`tool_calls`"),
        (None, [{"role": "user", "content": "Oi", "extra": print}], "JSON"),
        ([print], QUESTION, "só de dicionários"),
        ([{"name": "somar"}], QUESTION, "`tools`"),
    ],
)
def test_a_malformed_request_is_explained(tools, messages, says):
    with pytest.raises(CourseError, match=says):
        conectar_cerebro(tools)(messages)
