"""The model's side of a conversation, as the `roteiro(...)` that repeats it."""

import json
import keyword
import unicodedata

from grader.views.conversation import Message, ToolCall


def as_code(scripts: list[list[Message]]) -> str:
    """A `roteiro` finds its place from the conversation, so each separate one gets its own."""
    written = [tuple(map(_turn, script)) for script in scripts]
    beginnings = {script[:-1] for script in written}
    whole = [script for script in dict.fromkeys(written) if script not in beginnings]
    lines = ["from grader import chamada, roteiro"]
    if any("Call(" in turn or "Reply(" in turn for script in whole for turn in script):
        lines.append("from grader.model.script import Call, Reply")
    for number, script in enumerate(whole, 1):
        name = "ator" if number == 1 else f"ator_{number}"
        lines += ["", f"{name} = roteiro(", *(f"    {turn}," for turn in script), ")"]
    return "\n".join(lines)


def _turn(reply: Message) -> str:
    calls = ", ".join(map(_call, reply.calls))
    if not calls:
        return repr(reply.text)
    if reply.text:
        return f"Reply({reply.text!r}, [{calls}])"
    return calls if len(reply.calls) == 1 else f"[{calls}]"


def _call(call: ToolCall) -> str:
    try:
        arguments = json.loads(call.arguments)
        json.dumps(arguments, allow_nan=False)  # `nan` and `inf` have no literal.
    except ValueError:
        arguments = None
    if not isinstance(arguments, dict):
        return f"Call({call.name!r}, {call.arguments!r})"
    if all(map(_is_keyword_argument, arguments)):
        written = [f"{name}={value!r}" for name, value in arguments.items()]
    else:
        written = [f"**{arguments!r}"]
    return f"chamada({', '.join([repr(call.name), *written])})"


def _is_keyword_argument(name: str) -> bool:
    # Python reads the "º" of an identifier as "o".
    unchanged = unicodedata.is_normalized("NFKC", name)
    return name.isidentifier() and unchanged and not keyword.iskeyword(name)
