"""The live model: requests go to a real service, and its failures come back as one sentence."""

import functools
import json
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from grader.model.service import Service
from grader.model.transport import Model, Transport, errors_unwrapped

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
        client = httpx.Client(**self._client_options())
        with self._explained():
            response = client.send(self._outgoing(client, request), stream=True)
            if _is_event_stream(response):
                return _streamed(self._relay(client, response))
            try:
                response.read()
            finally:
                client.close()
            return self._checked(response)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        # A client per request, because a pooled connection belongs to one event loop.
        client = httpx.AsyncClient(**self._client_options())
        with self._explained():
            response = await client.send(self._outgoing(client, request), stream=True)
            if _is_event_stream(response):
                return _streamed(self._relay_async(client, response))
            try:
                await response.aread()
            finally:
                await client.aclose()
            return self._checked(response)

    def _client_options(self) -> dict[str, Any]:
        return {
            "timeout": httpx.Timeout(self._seconds, connect=10),
            "verify": _ssl_context(),
            # A school's proxy cannot reach this computer's own ports.
            "trust_env": not self._service.is_local,
        }

    def _outgoing(
        self, client: httpx.Client | httpx.AsyncClient, request: httpx.Request
    ) -> httpx.Request:
        service = self._service
        body = json.loads(request.content)
        if service.is_ollama:
            # Ollama's models think by default, which takes minutes without a GPU.
            body.setdefault("reasoning_effort", "none")
        headers = {"authorization": f"Bearer {service.key}"} if service.key else {}
        url = f"{service.url}/chat/completions"
        return client.build_request("POST", url, json=body, headers=headers)

    def _checked(self, response: httpx.Response) -> httpx.Response:
        try:
            body = response.json()
            if response.is_success and body["choices"][0]["message"]:
                return httpx.Response(200, json=body)
        except (ValueError, LookupError, TypeError):
            pass
        raise self._service.refusal(response.status_code, response.text)

    def _relay(self, client: httpx.Client, response: httpx.Response) -> Iterator[bytes]:
        try:
            with self._explained():
                yield from response.iter_bytes()
        finally:
            client.close()

    async def _relay_async(
        self, client: httpx.AsyncClient, response: httpx.Response
    ) -> AsyncIterator[bytes]:
        try:
            with self._explained():
                async for data in response.aiter_bytes():
                    yield data
        finally:
            await client.aclose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        with errors_unwrapped():
            try:
                yield
            except httpx.RequestError as error:
                raise self._service.unreachable(error, self._seconds) from None


@functools.cache
def _ssl_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _is_event_stream(response: httpx.Response) -> bool:
    return response.is_success and response.headers.get("content-type", "").startswith(_EVENTS)


def _streamed(events: Iterator[bytes] | AsyncIterator[bytes]) -> httpx.Response:
    return httpx.Response(200, content=events, headers={"content-type": _EVENTS})
