"""A conversation as a timeline: who spoke, who ran what, and what the model was sent."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from markupsafe import Markup

from grader.text import clip
from grader.views.conversation import Message, read_conversation
from grader.views.html import Tone, View, code_block, footnote, note, panel, paragraph

_LONGEST_TEXT = 3_000
_SPEAKERS = {"user": "Você", "system": "Instruções do sistema"}


@dataclass(frozen=True)
class _Step:
    tone: Tone
    title: str
    speech: str = ""
    data: list[str] = field(default_factory=list)
    remark: str = ""


def timeline(conversation: object) -> View:
    steps = list(_steps(read_conversation(conversation)))
    if not steps:
        return note("neutral", "A conversa está vazia.")
    html, text = [], []
    for number, step in enumerate(steps, 1):
        title = f"{number}. {step.title}"
        body = [paragraph(step.speech)] if step.speech else []
        body += map(code_block, step.data)
        body += [footnote(step.remark)] if step.remark else []
        html.append(panel(step.tone, title, body))
        text += [title, *(f"   {line}" for line in [step.speech, *step.data, step.remark] if line)]
    return View(Markup().join(html), "\n".join(text))


def _steps(messages: list[Message]) -> Iterator[_Step]:
    asked: dict[str, str] = {}
    for before, message in enumerate(messages):
        text = clip(message.text, _LONGEST_TEXT)
        if message.role == "assistant":
            asked.update((call.id, call.name) for call in message.calls)
            yield _reply(message, text, before)
        elif message.role == "tool":
            yield _result(message, text, asked.get(message.answers) if message.answers else None)
        else:
            yield _Step("neutral", _SPEAKERS.get(message.role, clip(message.role)), text)


def _reply(message: Message, text: str, before: int) -> _Step:
    kind, label = message.origin
    if kind == "notice":
        return _Step("warning", "Aviso do curso (não é o modelo falando)", text)
    action = {0: "responde", 1: "pede uma ferramenta"}.get(
        len(message.calls), f"pede {len(message.calls)} ferramentas"
    )
    calls = [
        f"{call.name}({clip(call.arguments, _LONGEST_TEXT)})"
        + (f"  # id: {call.id}" * bool(call.id))
        for call in message.calls
    ]
    sent = {0: "", 1: "Recebeu a mensagem 1"}.get(before, f"Recebeu as mensagens de 1 a {before}")
    if sent and message.input_tokens and kind != "script":
        sent += f" ({message.input_tokens} tokens ao todo)"
    speaker = "O roteiro, no papel do modelo," if kind == "script" else "O modelo"
    remark = " · ".join(filter(None, [sent, label]))
    return _Step("info", f"{speaker} {action}", text, calls, remark)


def _result(message: Message, text: str, name: str | None) -> _Step:
    tool = f"`{name}`" if name else "a ferramenta"
    remark = ""
    if message.answers:
        found = "Resposta ao pedido" if name else "Nenhum pedido acima tem o id"
        remark = f"{found} `{message.answers}`"
    if message.failed:
        return _Step("bad", f"Seu programa devolve um erro de {tool}", data=[text], remark=remark)
    return _Step("good", f"Seu programa executa {tool}", data=[text], remark=remark)
