"""The model's side of a conversation, as the `roteiro(...)` that repeats it."""

import json
import keyword
import unicodedata
from typing import Any

from grader.model.variables import tool_list
from grader.views.conversation import Message, ToolCall


def export(
    scripts: list[list[Message]], tools: list[Any] | None = None, plain: bool = False
) -> tuple[str, str]:
    """How to use the code, and the code. `plain` is for a loop that takes a `cerebro`."""
    typed = None if tools is None else tool_list([tool.name for tool in tools])
    lines = []
    # A `roteiro` finds its place from the conversation, so each separate one gets its own.
    for number, script in enumerate(_whole(scripts), 1):
        name = "ator" if number == 1 else f"ator_{number}"
        opening, closing = ("Script(", ").cerebro") if plain else ("roteiro(", ")")
        lines += ["", f"{name} = {opening}", *_lines(script), closing]
        if typed:
            awaits = any(getattr(tool, "func", True) is None for tool in tools or [])
            lines += [f"reprise = create_agent({name}, {typed})", *_asking(script, awaits)]
    imports = [f"from grader import chamada{', mostrar' * bool(typed)}{', roteiro' * (not plain)}"]
    if inner := [n for n in ("Call", "Reply", "Script") if any(f"{n}(" in line for line in lines)]:
        imports.append(f"from grader.model.script import {', '.join(inner)}")
    if typed:
        imports.append("from langchain.agents import create_agent")
        advice = "Cole numa célula e rode: a conversa se repete, e as ferramentas rodam de novo."
    else:
        model = "cerebro" if plain else "llm"
        advice = f"Cole numa célula, use `ator` no lugar de `{model}` e faça as mesmas perguntas."
    return advice, "\n".join(imports + lines)


def _whole(scripts: list[list[Message]]) -> list[list[Message]]:
    """Those that no other continues."""
    by_lines = {tuple(map(_line, script)): script for script in scripts}
    beginnings = {lines[:end] for lines in by_lines for end in range(len(lines))}
    return [script for lines, script in by_lines.items() if lines not in beginnings]


def _lines(script: list[Message]) -> list[str]:
    lines = [*map(_line, script)]
    if script[-1].calls:
        # Once the tool that stopped the conversation is mended, the model is called again.
        lines.append("    'Fim do roteiro.',  # a conversa parou antes desta fala")
    return lines


def _line(message: Message) -> str:
    if message.role == "user":
        return f"    # Pergunta: {message.text!r}"
    return f"    {_turn(message)},"


def _asking(script: list[Message], awaits: bool) -> list[str]:
    invoke = "await reprise.ainvoke" if awaits else "reprise.invoke"
    lines, earlier = [], ""
    for question in (message.text for message in script if message.role == "user"):
        lines.append(f"cena = {invoke}({{'messages': [{earlier}('user', {question!r})]}})")
        earlier = "*cena['messages'], "
    return [*lines, "display(mostrar(cena))"]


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
