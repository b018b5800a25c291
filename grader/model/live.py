"""The live model: requests go to a real service, and its failures come back in words."""

import functools
import json
import ssl
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

import httpx

from grader.model import resume, waiting, wire
from grader.model.refusals import LiveError, RateLimited, refusal
from grader.model.service import LiveService
from grader.model.transport import Model, Transport, as_response, errors_unwrapped
from grader.model.wire import Completion, Json

_EVENTS = "text/event-stream"


def live(service: LiveService, **options: Any) -> Model:
    return Model(service.model, LiveTransport(service, **options), service.url)


@dataclass
class LiveTransport(Transport):
    """Builds each request anew, so the key goes to its own service and nothing else goes along.

    `key` is asked before each request, in place of the service's own. `way_out` ends every
    failure. With `resumes`, a cell that was cut short gets its earlier replies back.
    """

    service: LiveService
    seconds: float | None = None
    key: Callable[[], str] | None = None
    way_out: str = ""
    resumes: bool = False

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        body, patience = json.loads(request.content), _Patience()
        with self._explained():
            while not (response := self._reused(body)):
                try:
                    return self._send(body)
                except RateLimited as limit:
                    with patience.waiting_out(limit) as seconds:
                        waiting.pause(seconds)
            return response

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        body, patience = json.loads(request.content), _Patience()
        with self._explained():
            while not (response := self._reused(body)):
                try:
                    return await waiting.stoppable(self._send_async(body))
                except RateLimited as limit:
                    with patience.waiting_out(limit) as seconds:
                        await waiting.pause_async(seconds)
            return response

    def _send(self, body: Json) -> httpx.Response:
        service = self._with_key()
        with ExitStack() as opened:
            client = opened.enter_context(httpx.Client(**self._client_options()))
            response = client.send(_outgoing(client, service, body), stream=True)
            if body.get("stream") and _is_event_stream(response):
                return _streamed(self._relay(_StreamWatch(service), response, opened.pop_all()))
            response.read()
            return self._whole(service, body, response)

    async def _send_async(self, body: Json) -> httpx.Response:
        service = self._with_key()
        async with AsyncExitStack() as opened:
            # A client per request, because a pooled connection belongs to one event loop.
            client = await opened.enter_async_context(httpx.AsyncClient(**self._client_options()))
            response = await client.send(_outgoing(client, service, body), stream=True)
            if body.get("stream") and _is_event_stream(response):
                watch = _StreamWatch(service)
                return _streamed(self._relay_async(watch, response, opened.pop_all()))
            await response.aread()
            return self._whole(service, body, response)

    def _with_key(self) -> LiveService:
        return replace(self.service, key=self.key()) if self.key else self.service

    def _client_options(self) -> dict[str, Any]:
        return {
            "timeout": httpx.Timeout(self.seconds or self.service.seconds, connect=10),
            "verify": _ssl_context(),
            # A school's proxy cannot reach this computer's own ports.
            "trust_env": not self.service.is_local,
        }

    def _question(self, body: Json) -> object:
        return [self.service.url, body | {"model": self.service.model}]

    def _cell_run(self, body: Json) -> resume.CellRun | None:
        return resume.cell_run() if self.resumes and not body.get("stream") else None

    def _reused(self, body: Json) -> httpx.Response | None:
        run = self._cell_run(body)
        completion = run.reuse(self._question(body)) if run else None
        return httpx.Response(200, json=completion) if completion else None

    def _whole(self, service: LiveService, body: Json, response: httpx.Response) -> httpx.Response:
        retry_after = response.headers.get("retry-after")
        completion, remark = service.reply(response.status_code, response.text, retry_after)
        _Patience.replies += 1
        if remark:
            waiting.tell(remark)
        if run := self._cell_run(body):
            run.keep(self._question(body), completion)
        if not body.get("stream"):
            # Escaped, since a model may write half of a surrogate pair.
            return httpx.Response(
                200, text=json.dumps(completion), headers={"content-type": "application/json"}
            )
        # Some services answer whole even when asked to stream.
        choice = completion["choices"][0]
        ending = choice.get("finish_reason") or "stop"
        whole = Completion(completion["model"], choice["message"], ending, completion["usage"])
        return as_response(body, whole)

    def _relay(
        self, watch: "_StreamWatch", response: httpx.Response, opened: ExitStack
    ) -> Iterator[bytes]:
        with self._explained(), opened:
            yield from map(watch.whole_lines, response.iter_bytes())
            yield watch.end()

    async def _relay_async(
        self, watch: "_StreamWatch", response: httpx.Response, opened: AsyncExitStack
    ) -> AsyncIterator[bytes]:
        with self._explained():
            async with opened:
                async for data in response.aiter_bytes():
                    yield watch.whole_lines(data)
                yield watch.end()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        with errors_unwrapped():
            try:
                yield
                return
            except waiting.Stopped:
                raise
            except LiveError as error:
                failure = error
            except (httpx.ReadTimeout, httpx.WriteTimeout):
                failure = self.service.too_slow(self.seconds or self.service.seconds)
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
                failure = self.service.unreachable()
            except httpx.RequestError:
                failure = self.service.cut_short()
            raise LiveError(f"{failure}\n{self.way_out}".strip())


class _Patience:
    """One request's waits. Those of a batch wait together, and go on while any is answered."""

    replies = 0
    _notice_stands_until = 0.0

    def __init__(self) -> None:
        self._waited = 0
        self._replies_seen = _Patience.replies

    @contextmanager
    def waiting_out(self, limit: RateLimited) -> Iterator[int]:
        if self._replies_seen != _Patience.replies:
            self._waited, self._replies_seen = 0, _Patience.replies
        seconds, notice = limit.pause(self._waited)
        self._waited += seconds
        if waiting.reporter.get():
            waiting.tell(notice)
        # Twenty requests refused in the same second need one notice.
        elif time.monotonic() > _Patience._notice_stands_until:
            _Patience._notice_stands_until = time.monotonic() + 1
            waiting.tell(f"{notice} Para desistir, interrompa a célula (botão ■).")
        try:
            yield seconds
        finally:
            _Patience._notice_stands_until = 0


class _StreamWatch:
    """A stream reports its failures after a status of 200, or just stops."""

    def __init__(self, service: LiveService) -> None:
        self._service = service
        self._partial_line = b""
        self._finished = False

    def whole_lines(self, data: bytes) -> bytes:
        lines, newline, self._partial_line = (self._partial_line + data).rpartition(b"\n")
        try:
            for event in wire.events(lines):
                self._check(event)
        except ValueError:
            raise self._service.cut_short() from None
        except (TypeError, AttributeError):
            raise self._service.malformed() from None
        self._finished |= b"data: [DONE]" in lines.splitlines()
        return lines + newline

    def _check(self, event: Json) -> None:
        if event.get("error"):
            raise refusal(self._service, 200, event)
        for choice in event.get("choices") or []:
            delta = choice.get("delta") or {}
            functions = [call.get("function") or {} for call in delta.get("tool_calls") or []]
            texts = [each.get(name) for each in functions for name in ("name", "arguments")]
            if not all(isinstance(text, str | None) for text in [delta.get("content"), *texts]):
                raise TypeError
            self._finished |= bool(choice.get("finish_reason"))

    def end(self) -> bytes:
        rest = self.whole_lines(b"\n\n")
        if not self._finished:
            raise self._service.cut_short()
        _Patience.replies += 1
        return rest


@functools.cache
def _ssl_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _outgoing(
    client: httpx.Client | httpx.AsyncClient, service: LiveService, body: Json
) -> httpx.Request:
    url = f"{service.url}/chat/completions"
    return client.build_request("POST", url, content=service.encoded(body), headers=service.headers)


def _is_event_stream(response: httpx.Response) -> bool:
    return response.is_success and response.headers.get("content-type", "").startswith(_EVENTS)


def _streamed(events: Iterator[bytes] | AsyncIterator[bytes]) -> httpx.Response:
    return httpx.Response(200, content=events, headers={"content-type": _EVENTS})
