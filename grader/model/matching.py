"""When two requests ask the same thing.

Call ids and the spelling of equal values do not count. Every word that a person wrote does.
"""

import ast
import hashlib
import json
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.model.wire import Json

# What changes a reply, besides the messages and the tools. Sampling settings only nudge it.
_OPTIONS = ("tool_choice", "response_format", "stop", "max_tokens", "max_completion_tokens", "n")
_CONSTANTS = {
    "true": True,
    "True": True,
    "false": False,
    "False": False,
    "null": None,
    "None": None,
}


@dataclass(frozen=True)
class Fingerprint:
    """`question` covers the conversation and the tools' names; `tools`, each full definition."""

    question: str
    tools: frozenset[str]

    @property
    def digest(self) -> str:
        return short_digest([self.question, sorted(self.tools)])


def offered_tools(request: Json) -> list[Json]:
    return [tool.get("function", tool) for tool in request.get("tools") or []]


def fingerprint(request: Json) -> Fingerprint:
    tools = offered_tools(request)
    options = {name: request[name] for name in _OPTIONS if request.get(name) not in (None, "auto")}
    names = sorted(str(tool.get("name")) for tool in tools)
    question = [_conversation(request["messages"]), names, _without_indentation(options)]
    definitions = frozenset(short_digest(_without_indentation(tool)) for tool in tools)
    return Fingerprint(short_digest(question), definitions)


def text_of(message: Mapping[str, Any]) -> str:
    """A message's content as text. A part that is not text is written as JSON."""
    content = message.get("content")
    parts = content if isinstance(content, list) else [] if content is None else [content]
    return unicodedata.normalize("NFC", "\n".join(map(_part_text, parts))).strip()


def opening(request: Json) -> str:
    """The first thing the user said: a cheap way to rule out most recordings."""
    return next((text_of(m) for m in request["messages"] if m["role"] == "user"), "")


def value_of(text: str) -> Any:
    """What a tool's result or a call's arguments mean, whether written by `str` or as JSON."""
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if text.startswith(("{", "[", '"')):
        with suppress(ValueError, RecursionError):
            return _plain(json.loads(text))
    if text.startswith(("{", "[")):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # Python also parses what is no value's spelling, such as "[1] # Título".
            if repr(value := ast.literal_eval(text)) == text:
                return _plain(value)
    for number in (int, float):
        with suppress(ValueError):
            # Only Python's own spelling is a number: "1.000" may be a thousand, "01310" a CEP.
            if repr(number(text)) == text:
                return _plain(number(text))
    return text


def _part_text(part: Any) -> str:
    if isinstance(part, dict) and part.get("type") == "text":
        return str(part.get("text"))
    return part if isinstance(part, str) else json.dumps(part, sort_keys=True, default=str)


def _conversation(messages: list[Json]) -> list[Json]:
    turns: list[Json] = []
    call_ids: list[str] = []
    for message in messages:
        if message["role"] == "tool" and turns:
            answered = message.get("tool_call_id")
            position = call_ids.index(answered) if answered in call_ids else -1
            turns[-1]["results"].append([position, value_of(text_of(message))])
            turns[-1]["results"].sort(key=lambda result: result[0])
            continue
        calls = message.get("tool_calls") or []
        call_ids = [call.get("id") for call in calls]
        turns.append(
            {
                "role": message["role"],
                "text": text_of(message),
                "calls": [_call(call["function"]) for call in calls],
                "results": [],
            }
        )
    return turns


def _call(function: Json) -> list[Any]:
    return [function["name"], value_of(_part_text(function.get("arguments") or "{}"))]


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(type(value))


def _without_indentation(value: Any) -> Any:
    # Python 3.13 strips a docstring's indentation; earlier versions keep it.
    if isinstance(value, dict):
        return {
            key: "\n".join(line.strip() for line in item.strip().splitlines())
            if key == "description" and isinstance(item, str)
            else _without_indentation(item)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_without_indentation(item) for item in value]
    return _plain(value)


def short_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
