"""Stand-ins for what lies around the course: a service, Colab, a notebook's shell, the clock."""

import asyncio
import functools
import json
import signal
import sys
import threading
import types
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from grader import settings
from grader.model import archive, recorder, standalone, waiting, wire
from grader.model.recorder import Take
from grader.model.wire import Completion

USAGE = {"prompt_tokens": 11, "completion_tokens": 3, "total_tokens": 14}


@pytest.fixture
def nothing_chosen(monkeypatch, tmp_path):
    for name in ("GRADER_URL", "GRADER_MODELO", "GRADER_CHAVE", "GRADER_GRAVAR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GRADER_PASTA", str(tmp_path / "dados"))
    monkeypatch.setattr(settings, "_chosen_in_this_process", None)


@pytest.fixture
def no_recordings(monkeypatch, tmp_path):
    monkeypatch.setattr(archive, "FOLDER", tmp_path / "recordings")
    monkeypatch.setattr(recorder, "drafts_folder", lambda: tmp_path / "drafts")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        self.server.seen.append(
            types.SimpleNamespace(path=self.path, headers=self.headers, body=body)
        )
        status, kind, text = self.server.respond(self.path, body)
        self.send_response(status)
        self.send_header("content-type", kind)
        for name, value in self.server.extra_headers.items():
            self.send_header(name, value)
        if 300 <= status < 400:
            self.send_header("location", "/elsewhere")
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_POST

    def log_message(self, *args):
        pass


class FakeService(ThreadingHTTPServer):
    """An OpenAI-compatible service on loopback, whose every text reply is different."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.seen = []
        self.extra_headers = {}
        self.lock = threading.Lock()
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.address}/v1"
        self.respond = self.chat
        self.arguments = '{"celsius":100}'
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def handle_error(self, *args):
        pass

    def chat(self, path, body):
        number = len(self.seen)
        message = wire.assistant(f"Resposta {number}", [])
        if body.get("response_format"):
            message = wire.assistant('{"nome": "Ana"}', [])
        elif body.get("tools") and body["messages"][-1]["role"] == "user":
            function = {"name": body["tools"][0]["function"]["name"], "arguments": self.arguments}
            call = {"id": f"real_{number}", "type": "function", "function": function}
            message = wire.assistant("", [call])
        pieces = [3, len(message["content"]) - 3] if message["content"] else []
        answer = Completion(body["model"], message, "stop", USAGE, pieces)
        if body.get("stream"):
            return 200, "text/event-stream", wire.event_stream(answer, "stream_options" in body)
        return 200, "application/json", json.dumps(wire.completion(answer))

    def always(self, status, body, kind="application/json"):
        self.respond = lambda *_: (
            status,
            kind,
            body if isinstance(body, str) else json.dumps(body),
        )


@pytest.fixture
def start_service():
    started = []

    def start():
        started.append(FakeService())
        return started[-1]

    yield start
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.fixture
def service(start_service):
    return start_service()


@pytest.fixture
def live_service(service, monkeypatch):
    monkeypatch.setenv("GRADER_URL", service.url)
    monkeypatch.setenv("GRADER_MODELO", "falso")
    return service


@pytest.fixture
def recording(service, no_recordings, tmp_path):
    """`with recording("04"):` records into that lesson, as a run of its notebook would."""

    @contextmanager
    def take_of(lesson="01", fresh=False):
        take = Take(lesson, tmp_path / f"used-{lesson}", fresh)
        take.log.write_text("", encoding="utf-8")
        variables = take.environment() | {"GRADER_URL": service.url, "GRADER_MODELO": "falso"}
        with pytest.MonkeyPatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            yield take

    return take_of


@pytest.fixture
def colab_secrets(monkeypatch):
    """Stands in for Colab. A secret set to None exists, but this notebook may not read it.

    One set to `...` times out.
    """
    secrets = {}
    kinds = ("SecretNotFoundError", "NotebookAccessError", "TimeoutException")
    userdata = types.SimpleNamespace(**{name: type(name, (Exception,), {}) for name in kinds})

    def get(name):
        if name not in secrets:
            raise userdata.SecretNotFoundError
        if secrets[name] is None:
            raise userdata.NotebookAccessError
        if secrets[name] is ...:
            raise userdata.TimeoutException
        return secrets[name]

    userdata.get = get
    monkeypatch.setitem(sys.modules, "google", types.ModuleType("google"))
    monkeypatch.setitem(sys.modules, "google.colab", types.SimpleNamespace(userdata=userdata))
    settings._secret_folder.cache_clear()
    settings.forget_secrets()
    yield secrets
    settings._secret_folder.cache_clear()
    settings.forget_secrets()


@pytest.fixture
def clock(monkeypatch):
    """Takes the place of every wait for a service. Waits that begin together end together."""
    clock = types.SimpleNamespace(now=0, pauses=[])

    def pause(seconds):
        clock.pauses.append(seconds)
        clock.now += seconds

    async def pause_async(seconds):
        end = clock.now + seconds
        await asyncio.sleep(0.02)
        clock.now = max(clock.now, end)

    monkeypatch.setattr(waiting, "pause", pause)
    monkeypatch.setattr(waiting, "pause_async", pause_async)
    monkeypatch.setattr(standalone, "time", types.SimpleNamespace(sleep=pause))
    return clock


@pytest.fixture
def shell(monkeypatch, tmp_path):
    """A real IPython, whose `run_cell` keeps a history as a notebook's does."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    shell.run_cell = functools.partial(shell.run_cell, store_history=True)
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    interrupt = signal.getsignal(signal.SIGINT)
    yield shell
    signal.signal(signal.SIGINT, interrupt)
