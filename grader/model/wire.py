"""Replies in the OpenAI chat format, whole or streamed."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from grader.text import clip

Json = dict[str, Any]


@dataclass(frozen=True)
class Completion:
    """An assistant message and where it came from. `pieces` are the lengths it was streamed in."""

    label: str
    message: Json
    finish_reason: str = "stop"
    usage: Json | None = None
    pieces: list[int] = field(default_factory=list)


def assistant(text: str, calls: list[Json]) -> Json:
    return {"role": "assistant", "content": text} | ({"tool_calls": calls} if calls else {})


def excerpt(text: str, limit: int = 200) -> str:
    return clip(" ".join(text.split()), limit)


def completion(answer: Completion) -> Json:
    choice = {"index": 0, "message": answer.message, "finish_reason": answer.finish_reason}
    return _envelope(answer, "chat.completion") | {"choices": [choice], "usage": answer.usage}


def event_stream(answer: Completion, with_usage: bool) -> str:
    envelope = _envelope(answer, "chat.completion.chunk")
    deltas: list[Json] = [{"content": piece} for piece in _text_pieces(answer)]
    for index, call in enumerate(answer.message.get("tool_calls") or []):
        deltas.append({"tool_calls": [call | {"index": index}]})
    choices: list[Json] = [{"delta": delta, "finish_reason": None} for delta in deltas]
    choices.append({"delta": {"content": ""}, "finish_reason": answer.finish_reason})
    chunks = [
        envelope | {"choices": [c | {"index": 0, "delta": {"role": "assistant"} | c["delta"]}]}
        for c in choices
    ]
    if with_usage and answer.usage:
        chunks.append(envelope | {"choices": [], "usage": answer.usage})
    return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"


def events(lines: bytes) -> Iterator[Json]:
    for line in lines.splitlines():
        if line.startswith(b"data:") and line[5:].strip() not in (b"", b"[DONE]"):
            yield json.loads(line[5:])


def read_event_stream(label: str, stream: bytes) -> Completion:
    from openai.lib.streaming.chat import ChatCompletionStreamState
    from openai.types.chat import ChatCompletionChunk

    state: ChatCompletionStreamState[None] = ChatCompletionStreamState()
    pieces = [
        len(event.delta)
        for chunk in events(stream)
        for event in state.handle_chunk(ChatCompletionChunk.construct(**chunk))
        if event.type == "content.delta" and event.delta
    ]
    whole = state.current_completion_snapshot
    choice = whole.choices[0]
    kept: Any = {"id": True, "type": True, "function": {"name", "arguments"}}
    calls = [call.model_dump(include=kept) for call in choice.message.tool_calls or []]
    message = assistant(choice.message.content or "", calls)
    usage = whole.usage.to_dict() if whole.usage else None
    return Completion(label, message, choice.finish_reason or "stop", usage, pieces)


def _envelope(answer: Completion, kind: str) -> Json:
    return {"id": "chatcmpl-curso", "object": kind, "created": 0, "model": answer.label}


def _text_pieces(answer: Completion) -> Iterator[str]:
    text = answer.message["content"]
    if not answer.pieces:
        yield from re.findall(r"\s*\S+|\s+", text)
    start = 0
    for length in answer.pieces:
        yield text[start : start + length]
        start += length
