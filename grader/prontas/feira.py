"""A Feira, plataforma de vendas da aula 16: uma API HTTP que só existe dentro de um `with`."""

import json
import math
import re
import socket
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from itertools import cycle
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import httpx

from grader.notebooks.answers import published
from grader.prontas.feira_dados import TOKEN, rotas_da_loja
from grader.prontas.sites import LoopbackServer, QuietHandler, environment

Falha = int | tuple[int, int] | str | None
# The work is done, and its reply is lost on the way back.
_AFTER_ACTING = ("demora", 504)
_PLAIN_HEADER = re.compile(rb"[\w-]+:[!-~]+( [!-~]+)*")


def _known(fault: Falha) -> Falha:
    match fault:
        case None | "queda" | "demora":
            return fault
        case int(status) | (int(status), int()) if status >= 400 and status in list(HTTPStatus):
            return fault
    raise ValueError(
        f'A Feira não conhece a falha {fault!r}. Use "queda", "demora", um código de erro, como '
        "503, ou um par de código e segundos, como (429, 7)."
    )


class Atendimento(NamedTuple):
    """Uma requisição que chegou, como acabou (o código, "queda" ou "demora") e a que horas."""

    caminho: str
    desfecho: int | str
    chave: str | None
    relogio: float


class Feira(LoopbackServer):
    """Responde aos `GET` de `rotas`, com as listas em páginas, e a `POST /estornos`.

    Cada requisição gasta um item de `falhas`: `None` (nenhuma), um código HTTP, um par (código,
    segundos de `Retry-After`), `"queda"` (desliga sem agir) ou `"demora"` (age e não responde).
    O 504 também vem depois de agir. O relógio dela só anda com `dormir`.
    """

    def __init__(self, falhas: Iterable[Falha] = ()) -> None:
        self.token = TOKEN
        self.rotas = rotas_da_loja()
        self.tamanhos = [10]
        self.estornos: list[dict[str, Any]] = []
        self._by_key: dict[str, tuple[object, object]] = {}
        self._lock = threading.Lock()
        self._connections: list[Any] = []
        self.rewind(falhas)
        super().__init__(_ApiHandler)

    def rewind(self, falhas: Iterable[Falha]) -> None:
        """Start the clock and the log again. Payments and their keys stay."""
        self.falhas = [_known(each) for each in falhas]
        self.atendimentos: list[Atendimento] = []
        self.relogio = 0.0
        self.stalled = threading.Semaphore(0)
        self._blocked = (429, 0.0)

    @property
    def upcoming(self) -> Falha:
        """The item of `falhas` that the next request will spend."""
        return self.falhas[0] if self.falhas and self.relogio >= self._blocked[1] else None

    def dormir(self, segundos: float) -> None:
        """Como `time.sleep`, mas só adianta o relógio da Feira."""
        if not isinstance(segundos, int | float):
            raise TypeError(f"dormir recebe um número, e veio {type(segundos).__name__}")
        self.relogio += segundos

    def attend(
        self, target: str, headers: Any, body: bytes | None
    ) -> tuple[int | str, str, dict[str, str]]:
        """The outcome, and the reply's text and own headers. A GET has no `body`."""
        key, said = headers.get("Idempotency-Key"), headers.get("Authorization") or "nenhuma"
        with self._lock:
            fault = self._next_fault()
            outcome: int | str | None
            outcome, wait = fault if isinstance(fault, tuple) else (fault, 0)
            reply: object = None
            if outcome == 401 or said != f"Bearer {self.token}":
                outcome, reply = 401, {"erro": f"Credencial inválida ou vencida: {said}"}
            elif outcome is None or outcome in _AFTER_ACTING:
                done = self._get(target) if body is None else self._post(target, body, key)
                outcome, reply = (outcome, None) if outcome else done
            self.atendimentos.append(Atendimento(target, outcome, key, self.relogio))
        if isinstance(outcome, str):
            return outcome, "", {}
        text = json.dumps(reply or {"erro": HTTPStatus(outcome).phrase}, ensure_ascii=False)
        return outcome, text, {"Retry-After": str(wait)} if wait else {}

    def _next_fault(self) -> Falha:
        status, until = self._blocked
        if self.relogio < until:
            return status, math.ceil(until - self.relogio)
        fault = self.falhas.pop(0) if self.falhas else None
        if isinstance(fault, tuple):
            self._blocked = (fault[0], self.relogio + fault[1])
        return fault

    def _get(self, target: str) -> tuple[int, object]:
        path, _, query = target.partition("?")
        found = self.rotas.get(path)
        if not isinstance(found, list):
            return (200, found) if found else (404, {"erro": "Não encontrado."})
        wanted, cursor, start = dict(parse_qsl(query)).get("cursor"), None, 0
        for page, size in enumerate(cycle(self.tamanhos)):
            end = start + size
            following = f"c{zlib.crc32(f'{path}{page}'.encode()):x}" if end < len(found) else None
            if cursor == wanted:
                return 200, {"itens": found[start:end], "proxima": following}
            if following is None:
                break
            cursor, start = following, end
        return 400, {"erro": "Cursor inválido."}

    def _post(self, target: str, body: bytes, key: str | None) -> tuple[int, object]:
        if target != "/estornos":
            return 404, {"erro": "Não encontrado."}
        try:
            asked = json.loads(body)
        except ValueError:
            return 400, {"erro": "O corpo não é JSON."}
        if key in self._by_key:
            first, receipt = self._by_key[key]
            return (201, receipt) if asked == first else (422, {"erro": "Chave de outro estorno."})
        match asked:
            case {"pedido": int(order), "centavos": int(cents)} if cents > 0:
                self.estornos.append({"pedido": order, "centavos": cents})
            case _:
                return 422, {"erro": "Mande pedido e centavos, inteiros e positivos."}
        receipt = {"estorno": len(self.estornos), **self.estornos[-1]}
        if key:
            self._by_key[key] = asked, receipt
        return 201, receipt

    def process_request(self, request: Any, client_address: Any) -> None:
        self._connections.append(request)
        super().process_request(request, client_address)

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        # A client that nobody closed would keep its connection's thread alive.
        for connection in self._connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _ApiHandler(QuietHandler):
    server: Feira
    content_type = "application/json"
    protocol_version = "HTTP/1.1"
    wbufsize = -1  # In two writes, each reply would wait 40 ms for an acknowledgement.

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        outcome, text, headers = self.server.attend(
            self.path, self.headers, body if self.command == "POST" else None
        )
        if isinstance(outcome, int):
            self._send(outcome, text, **headers)
            return
        self.close_connection = True
        if outcome == "demora":
            self.server.stalled.release()
            self.server.linger()

    do_POST = do_GET


class _Impatient(httpx.HTTPTransport):
    """Times out at once on the reply that will never come, and only after the Feira has acted."""

    def __init__(self, feira: Feira) -> None:
        super().__init__(verify=False)  # It only speaks plain HTTP, and certificates load slowly.
        self._feira = feira

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        def before_reading(event: str, _: object) -> None:
            if event.endswith("receive_response_headers.started"):
                self._feira.stalled.acquire(timeout=1)

        if self._feira.upcoming == "demora":
            request.extensions |= {"timeout": {"read": 0.001}, "trace": before_reading}
        return super().handle_request(request)


class _Shortcut(_Impatient):
    """Hands an ordinary request straight to the Feira. What may fail on the wire takes the wire."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if (
            isinstance(self._feira.upcoming, str)
            or request.method not in ("GET", "POST")
            or (request.url.scheme, request.url.netloc.decode()) != ("http", self._feira.endereco)
            or not all(_PLAIN_HEADER.fullmatch(b"%b:%b" % each) for each in request.headers.raw)
        ):
            return super().handle_request(request)
        body = request.read() if request.method == "POST" else None
        status, text, own = self._feira.attend(request.url.raw_path.decode(), request.headers, body)
        headers = own | {"content-type": _ApiHandler.content_type}
        return httpx.Response(int(status), headers=headers, stream=httpx.ByteStream(text.encode()))


@contextmanager
def feira_no_ar(
    falhas: Iterable[Falha] = (), *, atalho: bool = False
) -> Iterator[tuple[Feira, httpx.Client]]:
    """Liga a `feira` e abre a `api`, um `httpx.Client` que já tem o endereço e o token dela.

    Numa `"demora"`, a `api` levanta o timeout na hora, em vez de esperar o prazo. Com
    `atalho`, as requisições comuns dela não passam pela rede, e custam menos ao corretor.
    """
    # A school's proxy cannot reach this computer's loopback.
    with environment(no_proxy="127.0.0.1"), Feira(falhas) as feira:
        credential = {"Authorization": f"Bearer {feira.token}"}
        transport = _Shortcut(feira) if atalho else _Impatient(feira)
        with httpx.Client(base_url=feira.url, headers=credential, transport=transport) as api:
            yield feira, api


def __getattr__(nome: str) -> Any:
    """`resumo_pronto(api, cliente, numero)` é a resposta do último exercício."""
    if nome != "resumo_pronto":
        raise AttributeError(f"grader.prontas.feira não tem {nome}")
    return published("16", "resumir_entrega")
