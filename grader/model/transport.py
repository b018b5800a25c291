"""One `ChatOpenAI` in front of any model: only the HTTP transport under it differs."""

import functools
import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import httpx

from grader.errors import CourseError
from grader.model import wire
from grader.model.wire import Completion, Json

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI


class Transport(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """Serves both `invoke` and `ainvoke`."""


class OfflineTransport(Transport):
    """Answers each request from a function, with no socket."""

    def __init__(
        self,
        answer: Callable[[Json], Completion],
        answer_async: Callable[[Json], Awaitable[Completion]] | None = None,
    ) -> None:
        self._answer = answer
        self._answer_async = answer_async

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        body = json.loads(request.content)
        with errors_unwrapped():
            return as_response(body, self._answer(body))

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if not self._answer_async:
            return self.handle_request(request)
        body = json.loads(request.content)
        with errors_unwrapped():
            return as_response(body, await self._answer_async(body))


@dataclass(frozen=True)
class Model:
    name: str
    transport: Transport
    url: str = "http://curso.invalid/v1"

    def llm(self) -> "ChatOpenAI":
        return chat_client(self.name, self.url, self.transport)

    def post(self, body: Json) -> httpx.Response:
        """Send one request without LangChain. Only a streamed response is left unread."""
        return self.transport.handle_request(self._request(body))

    async def post_async(self, body: Json) -> httpx.Response:
        return await self.transport.handle_async_request(self._request(body))

    def _request(self, body: Json) -> httpx.Request:
        return httpx.Request("POST", self.url, content=json.dumps(body | {"model": self.name}))


def chat_client(name: str, url: str, transport: Transport | httpx.MockTransport) -> "ChatOpenAI":
    from langchain_openai import ChatOpenAI
    from pydantic import SecretStr

    return ChatOpenAI(
        model=name,
        base_url=url,
        # Any key set here keeps OPENAI_API_KEY out. The real one stays behind the transport.
        api_key=SecretStr("sem-chave"),
        temperature=0,
        max_retries=0,
        stream_usage=True,
        use_responses_api=False,
        openai_proxy=None,
        http_client=httpx.Client(transport=transport, trust_env=False),
        http_async_client=httpx.AsyncClient(transport=transport, trust_env=False),
    )


@contextmanager
def errors_unwrapped() -> Iterator[None]:
    """The openai client turns any error but an `OpenAIError` into "Connection error."."""
    try:
        yield
    except CourseError as error:
        kind: type = type(error)
        raise _also_openai_error(kind)(*error.args) from None


@functools.cache
def _also_openai_error(kind: type[CourseError]) -> type[CourseError]:
    from openai import OpenAIError

    return kind if issubclass(kind, OpenAIError) else type(kind.__name__, (kind, OpenAIError), {})


def as_response(request: Json, answer: Completion) -> httpx.Response:
    if not request.get("stream"):
        return httpx.Response(200, json=wire.completion(answer))
    with_usage = bool((request.get("stream_options") or {}).get("include_usage"))
    events = wire.event_stream(answer, with_usage)
    return httpx.Response(200, text=events, headers={"content-type": "text/event-stream"})
