"""The model's seat: all that the model was sent, and a form for each thing that it can do."""

import json
from collections.abc import Callable
from typing import Any

import ipywidgets
from markupsafe import Markup

from grader.model.script import Call, Reply
from grader.model.wire import Json
from grader.text import clip
from grader.views.bench.schema import Field, as_json, fields_of
from grader.views.bench.session import Turn
from grader.views.conversation import Message, ToolCall, read_conversation
from grader.views.html import code_block, folded, footnote, panel, paragraph, prose
from grader.views.run_view import FOCUS, RunView, cue, discard, html, row
from grader.views.timeline import spelled
from grader.views.widget import announced

_SENDERS = {
    "system": "instruções",
    "user": "usuário",
    "assistant": "você disse",
    "tool": "resultado",
}
_WRITE = -1


def text_field(label: Markup, kind: Any = ipywidgets.Text, **more: Any) -> Any:
    """The label goes above the field. The text is sent on leaving it, ahead of any click."""
    described = Markup('<span class="tex2jax_ignore mathjax_ignore">{}</span>').format(label)
    field = kind(description=str(described), _dom_classes=["grader-field"], **more)
    # Version 7 always reads the label as HTML. Version 8 drops `<br>` and `<small>` from it.
    field.description_allow_html, field.continuous_update = True, False
    return field


def _line(label: str, content: Markup) -> Markup:
    return Markup('<div class="grader-sent"><span>{}</span><div>{}</div></div>').format(
        label, content
    )


def _message_line(message: Message) -> Markup:
    said = "\n".join(filter(None, [message.text, *map(spelled, message.calls)]))
    answers = f"\n# id: {message.answers}" if message.answers else ""
    return _line(_SENDERS[message.role], Markup.escape(clip(said + answers, 3_000)))


def _tool_line(tool: Json) -> Markup:
    parameters = ", ".join(field.name for field in fields_of(tool.get("parameters") or {}))
    signature = Markup("<strong>{}</strong>({})").format(tool["name"], parameters)
    return _line("pode pedir", signature + "\n" + (tool.get("description") or "(sem descrição)"))


def what_was_sent(request: Json) -> Markup:
    messages = read_conversation(request["messages"])
    lines = [*map(_message_line, messages)]
    # The instructions and the current question stay in sight, however long the conversation.
    start = next((at for at, m in enumerate(messages) if m.role != "system"), 0)
    end = max((at for at, m in enumerate(messages) if m.role == "user"), default=0)
    if end > start:
        lines[start:end] = [
            folded(f"As mensagens de antes, que vão de novo ({end - start})", lines[start:end])
        ]
    lines += [_tool_line(tool["function"]) for tool in request.get("tools") or []]
    shown = {key: value for key, value in request.items() if key != "model"}
    exact = code_block(clip(json.dumps(shown, ensure_ascii=False, indent=2), 100_000))
    intro = paragraph("O modelo não vê o seu código nem o notebook. Tudo o que ele recebe é isto:")
    body = [intro, *lines, folded("Ver o pedido exato, em JSON", [exact])]
    return Markup(
        '<div class="grader-received tex2jax_ignore mathjax_ignore">'
        "<strong>Sua vez: agora o modelo é você</strong>{}</div>"
    ).format(Markup().join(body))


class Form:
    """Fields built from a schema. A field left empty is left out."""

    def __init__(self, schema: Json) -> None:
        self._fields = fields_of(schema)
        self.inputs = {field.name: _input(field) for field in self._fields}

    def arguments(self) -> Json:
        typed = [(field, self.inputs[field.name].value) for field in self._fields]
        return {field.name: field.value(text) for field, text in typed if text}


def _input(field: Field) -> Any:
    label = Markup("<strong>{}</strong> <em>{}</em>").format(field.name, field.summary)
    label += Markup(" <span>{}</span>").format(prose(field.description))
    if not field.choices:
        return text_field(label)
    written = [str(choice) if field.is_text else as_json(choice) for choice in field.choices]
    return text_field(label, ipywidgets.Dropdown, options=["", *written])


class Seat:
    """The controls for one turn. `play` takes the reply, or None to leave it to the live model."""

    def __init__(
        self, view: RunView, turn: Turn, play: Callable[[Reply | None], None], live: bool
    ) -> None:
        self._view, self._play = view, play
        request = turn.request
        self._tools = [tool["function"] for tool in request.get("tools") or []]
        self._format = (request.get("response_format") or {}).get("json_schema")
        self._calls: list[Call] = []
        options = [(tool["name"], at) for at, tool in enumerate(self._tools)]
        options.append(("✎ Responder", _WRITE))
        must_call = request.get("tool_choice") not in (None, "auto", "none")
        has_results = request["messages"][-1].get("role") == "tool"
        first = 0 if self._tools and (must_call or not has_results) else _WRITE
        self.action = ipywidgets.ToggleButtons(options=options, value=first)
        self.action.observe(lambda _: self._draw_form(), "value")
        self._queue = ipywidgets.HTML()
        self._box = ipywidgets.VBox()
        why = (
            panel("warning", "A vez passou para você.", [paragraph(turn.why)])
            if turn.why
            else Markup()
        )
        advice = "Peça uma ferramenta ou responda ao usuário."
        if must_call:
            advice = "Aqui o programa exige que você peça uma ferramenta (`tool_choice`)."
        heading = Markup("<strong>O que você faz?</strong> {}").format(prose(advice))
        picker = [html(heading), self.action] if self._tools else []
        parts = [html(why + what_was_sent(request)), *picker, self._queue, self._box]
        self.widget = ipywidgets.VBox(parts, _dom_classes=["grader-seat"])
        self._live = live
        self._draw_form()

    def _draw_form(self, by_hand: bool = False) -> None:
        old, at, button = self._box.children, self.action.value, self._view.button
        if at == _WRITE:
            inputs = self._reply_inputs()
            buttons = [button("Enviar a resposta", self._send_reply, "primary", "grader-main")]
        else:
            inputs = self._raw_inputs() if by_hand else self._call_inputs(self._tools[at])
            label = (
                f"Enviar os {len(self._calls) + 1} pedidos" if self._calls else "Pedir a ferramenta"
            )
            buttons = [
                button(label, self._send_calls, "primary", "grader-main"),
                button("+ Mais um pedido neste turno", self._queue_call),
            ]
        if self._tools and not by_hand:
            buttons.append(button("Fugir do esquema", self._leave_the_schema))
        if self._calls:
            buttons.append(button("Descartar os pedidos anotados", self._clear_queue))
        if self._live:
            buttons.append(button("Deixar o modelo responder", lambda: self._play(None)))
        self._box.children = [*inputs, row(*buttons), html(cue(FOCUS))]
        discard(old)

    def _leave_the_schema(self) -> None:
        if self.action.value == _WRITE:
            self.action.value = 0
        self._draw_form(by_hand=True)

    def _reply_inputs(self) -> list[Any]:
        if not self._format:
            reply = text_field(Markup("<strong>Sua resposta ao usuário</strong>"))
            self._text: Callable[[], str] = lambda: reply.value
            return [reply]
        form = Form(self._format.get("schema") or {})
        self._text = lambda: as_json(form.arguments())
        about = f"A resposta deve ser um JSON no formato `{self._format.get('name')}`:"
        return [html(paragraph(about)), *form.inputs.values()]

    def _call_inputs(self, tool: Json) -> list[Any]:
        form = Form(tool.get("parameters") or {})
        self._call: Callable[[], Call] = lambda: Call(tool["name"], as_json(form.arguments()))
        return [*form.inputs.values()] or [html(footnote("Esta ferramenta não tem parâmetros."))]

    def _raw_inputs(self) -> list[Any]:
        call = self._call()
        name = text_field(
            Markup("<strong>Ferramenta</strong> <em>vale inventar</em>"), value=call.name
        )
        label = Markup("<strong>Argumentos</strong> <em>em JSON; vão como estiverem</em>")
        arguments = text_field(label, ipywidgets.Textarea, value=call.arguments, rows=3)
        self._call = lambda: Call(name.value, arguments.value)
        about = "Modelos também erram nomes, tipos e aspas. Erre à vontade e veja o que acontece."
        return [html(footnote(about)), name, arguments]

    def _queue_call(self) -> None:
        self._calls.append(self._call())
        self._show_queue()

    def _clear_queue(self) -> None:
        self._calls.clear()
        self._show_queue()

    def _show_queue(self) -> None:
        calls = [code_block(spelled(ToolCall("", c.name, str(c.arguments)))) for c in self._calls]
        lead = footnote("Anotado, para ir junto com o que você preencher abaixo:")
        self._queue.value = announced(lead + Markup().join(calls)) if calls else ""
        self._draw_form()

    def _send_calls(self) -> None:
        self._play(Reply(calls=[*self._calls, self._call()]))

    def _send_reply(self) -> None:
        if self._text().strip() or self._calls:
            self._play(Reply(self._text(), self._calls))
        else:
            self._queue.value = announced(footnote("Escreva a resposta antes de enviar."))
