"""A model without LangChain: as a function on dicts, or behind a loopback address."""

import json
import re
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from grader.errors import CourseError
from grader.model.transport import Model
from grader.model.wire import Json

LARGEST_REQUEST = 4 << 20
_SILENCE_SECONDS = 10


def brain(model: Model, tools: list[Json] | None) -> Callable[[list[Json]], Json]:
    def cerebro(mensagens: list[Json]) -> Json:
        request = {"messages": mensagens, "temperature": 0} | ({"tools": tools} if tools else {})
        message: Json = model.post(_checked(request)).json()["choices"][0]["message"]
        return message

    return cerebro


def _checked(request: Any) -> Json:
    """Refuse, in words, a hand-built request that a real service would refuse."""
    messages = request.get("messages") if isinstance(request, dict) else None
    if not (_is_list_of_dicts(messages) and messages and all("role" in m for m in messages)):
        raise CourseError(
            "As mensagens devem ser uma lista de dicionários, como "
            '`[{"role": "user", "content": "Olá"}]`.'
        )
    if not all(isinstance(m.get("content"), str | list | None) for m in messages):
        raise CourseError("O `content` de uma mensagem deve ser texto: converta-o com `str(...)`.")
    for holder, field in [(request, "tools"), *((message, "tool_calls") for message in messages)]:
        items = holder.get(field) or []
        if not (_is_list_of_dicts(items) and all(map(_names_a_function, items))):
            raise CourseError(
                f"`{field}` deve ser uma lista de dicionários como "
                '`{"type": "function", "function": {"name": ...}}`.'
            )
    try:
        checked: Json = json.loads(json.dumps(request, allow_nan=False))
    except (TypeError, ValueError):
        raise CourseError(
            "Há no pedido um valor que não cabe em JSON: converta-o em texto com `str(...)`."
        ) from None
    return checked


@contextmanager
def serving(model: Model) -> Iterator[str]:
    # The unguessable path keeps other users of this computer from spending the learner's key.
    base = f"/{secrets.token_hex(8)}/v1"

    class Handler(BaseHTTPRequestHandler):
        # A client that stops sending must not hold a thread.
        timeout = _SILENCE_SECONDS

        def do_POST(self) -> None:
            stated = self.headers.get("content-length", "")
            length = int(stated) if re.fullmatch(r"[0-9]{1,18}", stated) else None
            if self.path != f"{base}/chat/completions":
                self._refuse(404, "Envie o pedido ao endereço dado, seguido de /chat/completions.")
            elif length is None:
                self._refuse(411, "O pedido deve ser um POST, com o corpo e o Content-Length.")
            elif length > LARGEST_REQUEST:
                self._refuse(413, f"O pedido passa de {LARGEST_REQUEST >> 20} MB.")
            else:
                self._answer(self.rfile.read(length))
                return
            # Closing on unread data resets the connection before the client reads why.
            unread = min(length or 0, 4 * LARGEST_REQUEST)
            while unread and (data := self.rfile.read(min(unread, 1 << 16))):
                unread -= len(data)

        do_GET = do_POST

        def _answer(self, body: bytes) -> None:
            try:
                response = model.post(_checked(json.loads(body)))
            except (ValueError, RecursionError):
                self._refuse(400, "O corpo do pedido deve ser JSON: use `json.dumps(...)`.")
            except CourseError as error:
                self._refuse(400, str(error))
            else:
                self._send(200, "OK", response.headers["content-type"], response.iter_bytes())

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def _refuse(self, status: int, message: str) -> None:
            # urllib shows only the status line, so the reason goes there too.
            reason = " ".join(message.split()).encode("latin-1", "replace").decode("latin-1")
            body = json.dumps({"error": {"message": message}}).encode()
            self._send(status, reason, "application/json", [body])

        def _send(self, status: int, reason: str, kind: str, body: Iterable[bytes]) -> None:
            self.send_response(status, reason)
            self.send_header("content-type", kind)
            self.end_headers()
            # Once the reply has begun, a failure on either side can only end it.
            with suppress(CourseError, ConnectionError):
                for data in body:
                    self.wfile.write(data)

        def log_message(self, format: str, *args: Any) -> None:
            """Silent: a line on stderr would land in the notebook."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{base}"
        finally:
            server.shutdown()


def _is_list_of_dicts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _names_a_function(item: Json) -> bool:
    return isinstance(item.get("function"), dict) and "name" in item["function"]
