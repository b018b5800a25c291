"""A conversation as a timeline: who spoke, who ran what, and what the model was sent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import indent

from markupsafe import Markup

from grader.model.origin import origin
from grader.text import clip
from grader.views.conversation import Message, ToolCall, read_conversation
from grader.views.html import Tone, View, code_block, footnote, note, panel, paragraph

# The model's name in the replies that the learner writes on the bench.
LEARNER = "você, no papel do modelo"
REJECTION = "O usuário recusou esta ação. Não tente de novo."

_LONGEST_TEXT = 3_000
_SPEAKERS = {"user": "Você", "system": "Instruções do sistema"}
# How the errors begin that LangChain returns in the place of a tool that it did not run.
_NOT_RUN = {
    REJECTION: "Pedido recusado: {tool} não rodou",
    "User rejected the tool call": "Pedido recusado: {tool} não rodou",
    "Error invoking tool '{name}' with kwargs": "O esquema recusa os argumentos: {tool} não rodou",
    "Error: {name} is not a valid tool": "Seu programa não tem {tool}: nada rodou",
}

Entry = Message | View


@dataclass(frozen=True)
class _Step:
    tone: Tone
    title: str
    speech: str = ""
    data: list[str] = field(default_factory=list)
    remark: str = ""

    def view(self) -> View:
        body = [paragraph(self.speech)] if self.speech else []
        body += map(code_block, self.data)
        body += [footnote(self.remark)] if self.remark else []
        lines = [indent(part, "   ") for part in [self.speech, *self.data, self.remark] if part]
        return View(panel(self.tone, self.title, body), "\n".join([self.title, *lines]))


def timeline(conversation: object) -> View:
    messages = read_conversation(conversation)
    return draw(messages, whole=True) if messages else note("neutral", "A conversa está vazia.")


def draw(entries: Sequence[Entry], whole: bool = False) -> View:
    """Messages are numbered; views go between them. In a `whole` one, a reply saw all before it."""
    rows = list(_rows(entries, whole))
    text = "\n".join(view.text for row in rows for view in row)
    return View(Markup().join(map(_side_by_side, rows)), text)


def aside(title: str, data: str) -> View:
    """A step that is no message, and so has no number."""
    return _Step("neutral", title, data=[clip(data, _LONGEST_TEXT)] * bool(data)).view()


def _side_by_side(row: list[View]) -> Markup:
    if len(row) == 1:
        return row[0].html
    # One above the other where the screen is narrow.
    cell = Markup('<div style="flex:1 1 19em;min-width:0;display:grid">{}</div>')
    return Markup(
        '<div style="display:flex;flex-wrap:wrap;column-gap:6px;max-width:52em">{}</div>'
    ).format(Markup().join(cell.format(view.html) for view in row))


def _rows(entries: Sequence[Entry], whole: bool) -> Iterator[list[View]]:
    messages = [entry for entry in entries if isinstance(entry, Message)]
    asked: dict[str, ToolCall] = {}
    drawn: set[int] = set()
    at, model_spoke = -1, False
    for entry in entries:
        if isinstance(entry, View):
            yield [entry]
            continue
        at += 1
        if entry.role == "assistant":
            asked.update((call.id, call) for call in entry.calls if call.id)
            results = _results(messages, at)
            drawn.update(results.values())
            for place, step in enumerate(_reply(entry, at, whole, model_spoke)):
                row = [step]
                if (found := results.get(place)) is not None:
                    row.append(_result(messages[found], found, entry.calls[place]))
                yield [step.view() for step in row]
            model_spoke |= bool(entry.model)
        elif entry.role != "tool":
            model_spoke = False
            speech = clip(entry.text, _LONGEST_TEXT) or "(mensagem vazia)"
            yield [_Step("neutral", f"{at + 1}. {_SPEAKERS[entry.role]}", speech).view()]
        elif at not in drawn:
            yield [_result(entry, at, asked.get(entry.answers)).view()]


def _results(messages: list[Message], reply: int) -> dict[int, int]:
    """For each call of a reply, by position, where its result is among the messages after it."""
    calls = messages[reply].calls
    found: dict[int, int] = {}
    at = reply + 1
    while at < len(messages) and messages[at].role == "tool":
        result = messages[at]
        for place, call in enumerate(calls):
            if result.answers or call.id:
                fits = result.answers == call.id
            else:  # Ollama and Gemini have no ids: results name their tool, and come in order.
                fits = result.tool == call.name if result.tool else len(calls) == 1
            if fits and place not in found:
                found[place] = at
                break
        at += 1
    return found


def _reply(message: Message, at: int, whole: bool, model_spoke: bool) -> list[_Step]:
    """A step for each call, so that each has its result beside it."""
    text, count = clip(message.text, _LONGEST_TEXT), len(message.calls)
    text = text or "(resposta vazia)" * (not count)
    kind, label = origin(message.model)
    if kind == "notice":
        return [_Step("warning", f"{at + 1}. Aviso do curso (não é o modelo falando)", text)]
    if model_spoke and not message.model and not count:  # A middleware's limit, for instance.
        title = f"{at + 1}. Seu programa põe uma resposta na conversa"
        return [_Step("warning", title, text, remark="Ela não traz o nome de um modelo.")]
    speaker = "O roteiro, no papel do modelo," if kind == "script" else "O modelo"
    if message.model == LEARNER:
        speaker, label = "Você, no papel do modelo,", ""
    action = {0: "responde", 1: "pede uma ferramenta"}.get(count, f"pede {count} ferramentas")
    sent = {0: "", 1: "Recebeu a mensagem 1"}.get(at, f"Recebeu as mensagens de 1 a {at}")
    if sent and message.input_tokens and kind != "script":
        sent += f" ({message.input_tokens} tokens ao todo)"
    remark = " · ".join(filter(None, [sent * whole, label]))
    calls = [spelled(call) for call in message.calls]
    return [
        _Step("info", f"{at + 1}. {speaker} {action}", text, calls[:1], remark),
        *(
            _Step("info", f"Ainda na mensagem {at + 1}: pedido {number} de {count}", data=[call])
            for number, call in enumerate(calls[1:], 2)
        ),
    ]


def spelled(call: ToolCall) -> str:
    identity = f"\n# id: {clip(call.id)}" if call.id else ""
    return f"{call.name}({clip(call.arguments, _LONGEST_TEXT)}){identity}"


def _result(message: Message, at: int, call: ToolCall | None) -> _Step:
    name = call.name if call else clip(message.tool)
    tool = f"`{name}`" if name else "a ferramenta"
    title = "Seu programa executa {tool}"
    if message.failed:
        known = (
            t for start, t in _NOT_RUN.items() if message.text.startswith(start.format(name=name))
        )
        title = next(known, "Seu programa devolve um erro de {tool}")
    remark = ""
    if message.answers:
        found = "Resposta ao pedido" if call else "Nenhum pedido acima tem o id"
        remark = f"{found} `{clip(message.answers)}`"
    data = [clip(message.text, _LONGEST_TEXT) or "(resultado vazio)"]
    tone: Tone = "bad" if message.failed else "good"
    return _Step(tone, f"{at + 1}. {title.format(tool=tool)}", "", data, remark)
