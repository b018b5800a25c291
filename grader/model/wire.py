"""Replies in the OpenAI chat format, whole or streamed."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Answer:
    """An assistant message and where it came from. `pieces` are the lengths it was streamed in."""

    label: str
    message: Json
    finish_reason: str = "stop"
    usage: Json | None = None
    pieces: list[int] = field(default_factory=list)


def assistant(text: str, calls: list[Json]) -> Json:
    return {"role": "assistant", "content": text} | ({"tool_calls": calls} if calls else {})


def excerpt(text: str, limit: int = 200) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else f"{line[:limit]}…"


def completion(answer: Answer) -> Json:
    choice = {"index": 0, "message": answer.message, "finish_reason": answer.finish_reason}
    return _envelope(answer, "chat.completion") | {"choices": [choice], "usage": answer.usage}


def event_stream(answer: Answer, with_usage: bool) -> str:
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


def read_event_stream(label: str, stream: bytes) -> Answer:
    pieces: list[str] = []
    calls: list[Json] = []
    finish_reason, usage = "stop", None
    for chunk in events(stream):
        usage = chunk.get("usage") or usage
        for choice in chunk.get("choices") or []:
            finish_reason = choice.get("finish_reason") or finish_reason
            delta = choice.get("delta") or {}
            if delta.get("content"):
                pieces.append(delta["content"])
            for part in delta.get("tool_calls") or []:
                _add_call_part(calls, part)
    message = assistant("".join(pieces), calls)
    return Answer(label, message, finish_reason, usage, [len(piece) for piece in pieces])


def _add_call_part(calls: list[Json], part: Json) -> None:
    function = part.get("function") or {}
    if function.get("name"):
        opened = {"name": function["name"], "arguments": ""}
        calls.append({"id": part.get("id"), "type": "function", "function": opened})
    calls[-1]["function"]["arguments"] += function.get("arguments") or ""


def _envelope(answer: Answer, kind: str) -> Json:
    return {"id": "chatcmpl-curso", "object": kind, "created": 0, "model": answer.label}


def _text_pieces(answer: Answer) -> Iterator[str]:
    text = answer.message["content"]
    if not answer.pieces:
        yield from re.findall(r"\s*\S+|\s+", text)
    start = 0
    for length in answer.pieces:
        yield text[start : start + length]
        start += length
