"""Reading a conversation in the forms that developers hold it: any provider's, saved or streamed.

A shape that is not recognised is refused. Guessing would draw an empty step, or the wrong speaker.
"""

import inspect
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import Any

from grader.engine.values import code, kind_of, plain
from grader.errors import CourseError
from grader.model.matching import text_of
from grader.model.wire import read_event_stream
from grader.text import clip

_MOST_ITEMS = 20_000
_SPELLINGS = {
    "user": ["user", "human", "HumanMessage"],
    "assistant": ["assistant", "ai", "model", "AIMessage", "AIMessageChunk"],
    "system": ["system", "developer", "SystemMessage"],
    "tool": ["tool", "function", "ToolMessage"],
}
_ROLES = {spelling: role for role, spellings in _SPELLINGS.items() for spelling in spellings}
_RUN_BY_THE_SERVICE = ["web_search_call", "file_search_call", "code_interpreter_call"]
_RESPONSES_ITEMS = ["function_call", "function_call_output", "reasoning", *_RUN_BY_THE_SERVICE]
# Blocks that are named, because their content is bytes or was not said to anyone.
_NAMED = {
    "imagem": ["image", "image_url", "input_image"],
    "áudio": ["audio", "input_audio"],
    "arquivo": ["file", "input_file", "document", "inline_data", "inlineData"],
    "raciocínio": ["reasoning", "thinking", "redacted_thinking", "reasoningContent", "thought"],
    "ferramenta do próprio serviço": [*_RUN_BY_THE_SERVICE, "server_tool_use", "server_tool_call"],
    "resultado do próprio serviço": ["web_search_tool_result", "server_tool_result"],
}


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True)
class Message:
    """`model` wrote a reply. A result `answers` a call's id, and may name its `tool`."""

    role: str
    text: str
    model: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    answers: str = ""
    tool: str = ""
    failed: bool = False
    input_tokens: int = 0


def read_conversation(conversation: Any) -> list[Message]:
    if inspect.isawaitable(conversation):
        raise CourseError("Isto é um trabalho por terminar, e não a conversa: falta um `await`.")
    if hasattr(conversation, "__aiter__"):
        raise CourseError("Junte os pedaços antes: `mostrar([p async for p in fluxo])`.")
    items = _listed(conversation)
    if items and all(isinstance(item, str) for item in items):
        raise CourseError(
            "Um texto solto não diz quem falou: passe a mensagem inteira, sem o `.content`."
        )
    messages: list[Message] = []
    number = 1
    try:
        for number, item in enumerate(_joined(_unwrapped(items)), 1):  # noqa: B007
            for message in _messages(item):
                if _continues(item, message, messages):
                    message = _glued([messages.pop(), message], "\n")
                messages.append(message)
    except CourseError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        what = f"O item {number} é algo" if len(items) > 1 else f"Recebi {kind_of(conversation)},"
        raise CourseError(
            f"{what} que não consigo ler como mensagem: passe uma lista de mensagens ou o "
            "resultado de `agente.invoke(...)`."
        ) from None
    return messages


def _listed(conversation: Any) -> list[Any]:
    match conversation:
        case tuple((str(), _)):
            return [conversation]
        case tuple() if hasattr(conversation, "values"):  # What `get_state` returns.
            return [conversation.values] if conversation.values else []
        case list() | tuple() | Iterator():
            items = list(islice(conversation, _MOST_ITEMS + 1))
            if len(items) > _MOST_ITEMS:
                raise CourseError(f"Só mostro conversas de até {_MOST_ITEMS} itens.")
            return items
    return [conversation]


def _unwrapped(items: list[Any]) -> list[Any]:
    """The messages inside agents' states and stream events, in order and each once."""
    found: list[Any] = []
    for item in items:
        match item:
            case (message, {"langgraph_node": _}):
                found.append(message)
            case {"messages": inner} | object(messages=inner):
                inner = [("user", inner)] if isinstance(inner, str) else _listed(inner)
                # `stream_mode="values"` repeats the whole conversation at each step.
                found += inner[len(found) :] if inner[: len(found)] == found else inner
            case {"__interrupt__": _}:
                pass
            case dict() if item and all(map(_is_update, item.values())) and "role" not in item:
                found += _unwrapped([update for update in item.values() if update])
            case _:
                found.append(item)
    return found


def _is_update(value: Any) -> bool:
    return value is None or (isinstance(value, dict) and "messages" in value)


def _joined(items: list[Any]) -> Iterator[Any]:
    """With the pieces of each streamed reply put together."""
    for (kind, _), group in groupby(items, _stream_of):
        if kind == "AIMessageChunk":
            first, *rest = group
            yield first + rest if rest else first
        elif kind == "chat.completion.chunk":
            events = "".join(f"data: {_written(plain(piece))}\n" for piece in group)
            yield read_event_stream("", events.encode()).message
        elif kind == "candidates":
            yield _glued([m for piece in group for m in _messages(piece)], "")
        elif kind == "ollama":
            pieces: list[Message] = []
            for piece in map(plain, group):
                pieces += _messages(piece["message"])
                if piece["done"]:
                    yield _glued(pieces, "")
                    pieces = []
            yield from [_glued(pieces, "")] if pieces else []
        else:
            yield from group


def _glued(pieces: list[Message], between: str) -> Message:
    text = between.join(piece.text for piece in pieces if piece.text)
    return replace(pieces[0], text=text, calls=[call for piece in pieces for call in piece.calls])


def _stream_of(item: Any) -> tuple[str, object]:
    match item:
        case object(type="AIMessageChunk", id=reply):
            return "AIMessageChunk", reply
        case object(object="chat.completion.chunk", id=reply):
            return "chat.completion.chunk", reply
        case {"object": "chat.completion.chunk", "id": reply}:
            return "chat.completion.chunk", reply
        case object(candidates=_, response_id=str(reply)):
            return "candidates", reply
        case {"done": _, "message": _} | object(done=_, message=_):
            return "ollama", None
    return "", None


def _continues(item: Any, message: Message, earlier: list[Message]) -> bool:
    """The Responses API lists the reasoning, the text and each call of one turn as items."""
    if not earlier or not message.role == earlier[-1].role == "assistant":
        return False
    match plain(item):
        case {"type": kind} as fields if "usage" not in fields:  # Anthropic's is a whole turn.
            return kind in ("message", *_RESPONSES_ITEMS)
    return False


def _messages(item: Any) -> list[Message]:
    if isinstance(item, Message):
        return [item]
    match plain(item):
        case str(text):
            return [Message("user", text)]
        case (str(role), content):
            return _messages({"role": role, "content": content})
        case {"type": kind, "data": {"content": _} as data}:  # `messages_to_dict`
            return _messages({**data, "type": kind})
        case {"lc": 1, "id": [*_, kind], "kwargs": data}:  # `dumpd`
            return _messages({**data, "type": kind})
        case {"choices": [{"message": message}]} | {"output": {"message": message}}:
            return _messages(message)
        case {"candidates": [{"content": message}]}:
            return _messages(message)
        case {"object": "response", "output": list(output)}:
            return read_conversation(output)
        case {"type": kind} as block if kind in _RESPONSES_ITEMS:
            return _spoken("assistant", {"content": [block]})
        case ({"role": str(role)} | {"type": str(role)}) as fields if role in _ROLES:
            return _spoken(_ROLES[role], fields)
        case {"role": str(role), "content": _}:
            raise CourseError(
                f"Não conheço o papel {code(role)}: use `user`, `assistant`, `system` ou `tool`."
            )
    raise TypeError(item)


def _spoken(role: str, fields: Mapping[str, Any]) -> list[Message]:
    calls = [*(fields.get("tool_calls") or []), *(fields.get("invalid_tool_calls") or [])]
    calls += filter(None, [fields.get("function_call")])
    if not calls and not fields.keys() & {"content", "parts"}:
        raise KeyError("content")
    content = fields.get("content", fields.get("parts"))
    blocks = content if isinstance(content, list) else [] if content is None else [content]
    blocks = [*blocks, *filter(None, [fields.get("refusal")])]
    parts = [_text(blocks)] if role == "tool" and "parts" not in fields else [*map(_part, blocks)]
    results = [part for part in parts if isinstance(part, Message)]
    message = Message(
        role=role,
        text="\n".join(part for part in parts if isinstance(part, str) and part),
        model=str((fields.get("response_metadata") or {}).get("model_name") or ""),
        # LangChain keeps a provider's blocks beside its own reading of them.
        calls=[*map(_call, calls)] or [part for part in parts if isinstance(part, ToolCall)],
        answers=str(fields.get("tool_call_id") or ""),
        tool=str(fields.get("tool_name") or fields.get("name") or "") * (role == "tool"),
        failed=fields.get("status") == "error",
        input_tokens=int((fields.get("usage_metadata") or {}).get("input_tokens", 0)),
    )
    if message.calls and role != "assistant":
        raise ValueError(role)
    # Anthropic, Gemini and Bedrock carry results in a user's turn, though no user said them.
    return results + [message] * bool(message.text or message.calls or not results)


def _part(block: Any) -> str | ToolCall | Message:
    match plain(block):
        case {"type": "tool_use" | "tool_call" | "function_call"} as call:
            return _call(call)
        case {"toolUse": {} as call} | {"functionCall": {} as call} | {"function_call": {} as call}:
            return _call(call)
        case {"type": "tool_result", "tool_use_id": answers} as result:
            text = _text(result.get("content"))
            return Message("tool", text, answers=str(answers), failed=bool(result.get("is_error")))
        case {"type": "function_call_output", "call_id": answers, "output": output}:
            return Message("tool", _text(output), answers=str(answers))
        case {"toolResult": {"toolUseId": answers, "content": content} as result}:
            failed = result.get("status") == "error"
            return Message("tool", _text(content), answers=str(answers), failed=failed)
        case {"functionResponse": {} as result} | {"function_response": {} as result}:
            answers, text = str(result.get("id") or ""), _written(result["response"])
            return Message("tool", text, answers=answers, tool=str(result["name"]))
    return _text(block)


def _text(content: Any) -> str:
    match content := plain(content):
        case None:
            return ""
        case list():
            return "\n".join(map(_text, content))
        case {"type": "text" | "input_text" | "output_text", "text": text}:
            return _text(text)
        case Mapping():
            present = {key: value for key, value in content.items() if value}
            # Gemini's and Bedrock's blocks have no type: their key says what they are.
            keys = [key for key, value in present.items() if isinstance(value, dict | bool)]
            for name, kinds in _NAMED.items():
                if content.get("type") in kinds or ("type" not in content and {*keys} & {*kinds}):
                    return f"[{name}]"
            if present.keys() - {"thought_signature", "thoughtSignature"} == {"text"}:
                return _text(content["text"])
    return text_of({"content": _written(content)})


def _call(call: Any) -> ToolCall:
    call = plain(call)
    function = call.get("function", call)
    arguments: object = next(
        (function[key] for key in ("arguments", "args", "input") if key in function), {}
    )
    call_id = call.get("call_id") or call.get("toolUseId") or call.get("id") or ""
    return ToolCall(str(call_id), clip(str(function["name"])), _written(arguments))


def _written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
