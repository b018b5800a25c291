"""The live model: requests go to a real service, and its failures come back as one sentence."""

import functools
import json
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from typing import Any

import httpx

from grader.model import wire
from grader.model.service import Service
from grader.model.transport import Model, Transport, as_response, errors_unwrapped
from grader.model.wire import Completion, Json

# A local model may first have to load, on a computer with no GPU.
LOCAL_SECONDS = 300
HOSTED_SECONDS = 120
_EVENTS = "text/event-stream"


def live(service: Service, seconds: float | None = None) -> Model:
    patience = seconds or (LOCAL_SECONDS if service.is_local else HOSTED_SECONDS)
    return Model(service.model, LiveTransport(service, patience), service.url)


class LiveTransport(Transport):
    """Builds each request anew, so the key goes to its own service and nothing else goes along."""

    def __init__(self, service: Service, seconds: float) -> None:
        self._service = service
        self._seconds = seconds

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        body = json.loads(request.content)
        with self._explained(), ExitStack() as opened:
            client = opened.enter_context(httpx.Client(**self._client_options()))
            response = client.send(self._outgoing(client, body), stream=True)
            if body.get("stream") and _is_event_stream(response):
                return _streamed(self._relay(response, opened.pop_all()))
            response.read()
            return self._whole(body, response)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        body = json.loads(request.content)
        with self._explained():
            async with AsyncExitStack() as opened:
                # A client per request, because a pooled connection belongs to one event loop.
                client = httpx.AsyncClient(**self._client_options())
                await opened.enter_async_context(client)
                response = await client.send(self._outgoing(client, body), stream=True)
                if body.get("stream") and _is_event_stream(response):
                    return _streamed(self._relay_async(response, opened.pop_all()))
                await response.aread()
                return self._whole(body, response)

    def _client_options(self) -> dict[str, Any]:
        return {
            "timeout": httpx.Timeout(self._seconds, connect=10),
            "verify": _ssl_context(),
            # A school's proxy cannot reach this computer's own ports.
            "trust_env": not self._service.is_local,
        }

    def _outgoing(self, client: httpx.Client | httpx.AsyncClient, body: Json) -> httpx.Request:
        service = self._service
        headers = {"authorization": f"Bearer {service.key}"} if service.key else {}
        url = f"{service.url}/chat/completions"
        return client.build_request("POST", url, json=service.adapted(body), headers=headers)

    def _whole(self, request: Json, response: httpx.Response) -> httpx.Response:
        try:
            body = response.raise_for_status().json()
            choice = body["choices"][0]
            message = choice["message"] | {"content": choice["message"].get("content") or ""}
        except (httpx.HTTPStatusError, ValueError, LookupError, TypeError, AttributeError):
            raise self._service.refusal(response.status_code, response.text) from None
        if not request.get("stream"):
            return httpx.Response(200, json=body)
        # Some services answer whole even when asked to stream.
        finish_reason = choice.get("finish_reason") or "stop"
        answer = Completion(self._service.model, message, finish_reason, body.get("usage"))
        return as_response(request, answer)

    def _relay(self, response: httpx.Response, opened: ExitStack) -> Iterator[bytes]:
        watch = _StreamWatch(self._service)
        with self._explained(), opened:
            yield from map(watch.whole_lines, response.iter_bytes())
            yield watch.end()

    async def _relay_async(
        self, response: httpx.Response, opened: AsyncExitStack
    ) -> AsyncIterator[bytes]:
        watch = _StreamWatch(self._service)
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
            except httpx.RequestError as error:
                raise self._service.unreachable(error, self._seconds) from None


class _StreamWatch:
    """A stream reports its failures after a status of 200, or just stops."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._partial_line = b""
        self._finished = False

    def whole_lines(self, data: bytes) -> bytes:
        lines, newline, self._partial_line = (self._partial_line + data).rpartition(b"\n")
        try:
            for event in wire.events(lines):
                if event.get("error"):
                    raise self._service.refusal(200, json.dumps(event))
                self._finished |= any(c.get("finish_reason") for c in event.get("choices") or [])
        except (ValueError, AttributeError):
            raise self._service.cut_short() from None
        self._finished |= b"data: [DONE]" in lines.splitlines()
        return lines + newline

    def end(self) -> bytes:
        rest = self.whole_lines(b"\n\n")
        if not self._finished:
            raise self._service.cut_short()
        return rest


@functools.cache
def _ssl_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _is_event_stream(response: httpx.Response) -> bool:
    return response.is_success and response.headers.get("content-type", "").startswith(_EVENTS)


def _streamed(events: Iterator[bytes] | AsyncIterator[bytes]) -> httpx.Response:
    return httpx.Response(200, content=events, headers={"content-type": _EVENTS})
