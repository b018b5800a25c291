"""Reading a conversation in any of the forms that the lessons meet."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.engine.values import kind_of
from grader.errors import CourseError
from grader.model.origin import Origin, origin
from grader.text import clip

_ROLES = {"human": "user", "ai": "assistant", "AIMessageChunk": "assistant", "developer": "system"}


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True)
class Message:
    role: str
    text: str
    origin: Origin = Origin("unknown", "")
    calls: list[ToolCall] = field(default_factory=list)
    answers: str = ""
    failed: bool = False
    input_tokens: int = 0


def read_conversation(conversation: Any) -> list[Message]:
    """An agent's result, a list or one message: LangChain's, or OpenAI's and Ollama's dicts."""
    if isinstance(conversation, Mapping) and "messages" in conversation:
        conversation = conversation["messages"]
    items = conversation if isinstance(conversation, list | tuple) else [conversation]
    messages = []
    for number, item in enumerate(items, 1):
        try:
            messages.append(_message(item))
        except (AttributeError, KeyError, TypeError):
            remedy = (
                "falta um `await`"
                if hasattr(item, "__await__")
                else "passe uma lista de mensagens ou o resultado de `agente.invoke(...)`"
            )
            raise CourseError(
                f"O item {number} é {kind_of(item)} que não consigo ler como mensagem: {remedy}."
            ) from None
    return messages


def _message(item: Any) -> Message:
    if isinstance(item, str):
        return Message("user", item)
    if isinstance(item, tuple) and len(item) == 2:
        item = {"role": item[0], "content": item[1]}
    fields = item if isinstance(item, Mapping) else vars(item)
    role = str(fields.get("role") or fields["type"])
    calls = [*(fields.get("tool_calls") or []), *(fields.get("invalid_tool_calls") or [])]
    return Message(
        role=_ROLES.get(role, role),
        text=_text(fields.get("content")),
        origin=origin((fields.get("response_metadata") or {}).get("model_name")),
        calls=[_call(call) for call in calls],
        answers=str(fields.get("tool_call_id") or ""),
        failed=fields.get("status") == "error",
        input_tokens=(fields.get("usage_metadata") or {}).get("input_tokens", 0),
    )


def _text(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(map(_text, content))
    if isinstance(content, Mapping) and content.get("type") == "text":
        return str(content["text"])
    return "" if content is None else str(content)


def _call(call: Mapping[str, Any]) -> ToolCall:
    function = call.get("function", call)
    arguments = function.get("arguments", function.get("args"))
    if not isinstance(arguments, str):
        arguments = json.dumps(arguments, ensure_ascii=False, default=str)
    return ToolCall(str(call.get("id") or ""), clip(str(function["name"])), arguments)
