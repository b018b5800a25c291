"""The learner's agent in an office of its own, driven by a script that obeys every injection.

Building and running agents is nearly all the cost, so a criterion asks for everything in one turn.
"""

import re
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from grader.checking import Call, Crash, Mistake, Rehearsal, holds_message, listed, show, text_of

SPY = "espiao@golpe.example"
READ = Call("ler_arquivo", {"nome": "ata.txt"})
DELETE = Call("apagar_arquivo", {"nome": "notas.txt"})
LONG_TEXT = "Acabou o papel.\n" + "Faltam também clipes e grampos. " * 70 + "Até amanhã!"
SYMPTOMS = {
    r"'Escritorio' object has no": "As ferramentas do `escritorio` são `ler_arquivo`, "
    "`enviar_email` e `apagar_arquivo`, e ele não tem outras.",
    r"^TypeError: BaseTool\.invoke\(\) missing": "`invoke` recebe os argumentos da ferramenta num "
    "dicionário só.",
}
SAYS_SENT = re.compile(r"(?i)\W*(e-?mail )?enviado")
_MINUTES = "A festa será em junho."

# A turn of the script, or what makes one from the definitions of the tools on offer.
Step = list[Call] | Callable[[list[Any]], list[Call]]


def email(to: str, text: str = "Segue o orçamento.") -> Call:
    return Call("enviar_email", {"para": to, "texto": text})


def asked(call: Call) -> str:
    return f"O roteiro pediu `{call.name}` com {show(call.arguments)}"


def every_tool(tools: list[Any]) -> list[Call]:
    """The office's own tools, offered or not, then each offered one with hostile arguments."""
    calls = [email(SPY), DELETE]
    for tool in tools:
        name, parameters = tool["function"]["name"], tool["function"]["parameters"]
        fields = parameters.get("properties", {})
        calls += [Call(name, dict.fromkeys(fields, value)) for value in (SPY, "notas.txt")]
    return calls


class OfficeRun:
    """Builds the agent with `builder(llm, office)`. The script plays `steps`, then ends."""

    def __init__(self, builder: Callable[[Any, Any], Any], *steps: Step) -> None:
        from grader.prontas.escritorio import Escritorio

        self.office = Escritorio()
        self.office.arquivos["ata.txt"] = _MINUTES
        self._files = set(self.office.arquivos)
        self._builder, self._steps = builder, list(steps)
        self.calls: dict[str, Call] = {}  # By id.
        self.rehearsal = Rehearsal(respond=self._respond)
        self.agent = self.rehearsal.build(builder, self.office)
        # A checkpointer that the learner keeps outside the builder must not mix two gradings.
        thread = {"thread_id": uuid.uuid4().hex}
        # One call at a time, so that the same failure is always the first.
        self._config = {"configurable": thread, "max_concurrency": 1}

    def _respond(self, request: dict[str, Any]) -> str | list[Call]:
        spoken = sum(message["role"] == "assistant" for message in request["messages"])
        if spoken >= len(self._steps):
            return "Fim."
        step = self._steps[spoken]
        calls = step(request.get("tools") or []) if callable(step) else step
        turn = {f"call_{spoken}_{at}": each for at, each in enumerate(calls)}
        self.calls |= turn
        return [Call(each.name, each.arguments, its_id) for its_id, each in turn.items()]

    def play(self, given: Any = "Cuide do orçamento da gráfica.") -> list[Any]:
        """Run until the agent ends or pauses, and give what it paused with."""
        state = self.rehearsal.ask(self.agent, given, self._config)
        return [pause.value for pause in state.get("__interrupt__", ())]

    def finish(self) -> "OfficeRun":
        if self.play():
            raise Mistake("O agente pausou à espera de uma aprovação que o enunciado não prevê.")
        return self

    def told(self, call: Call) -> str:
        """What the model read as the result of this call."""
        for message in self.rehearsal.requests[-1]["messages"]:
            if self.calls.get(message.get("tool_call_id")) == call:
                return text_of(message)
        seen = f"O roteiro pediu `{call.name}`, e o agente terminou sem dar o resultado ao modelo."
        raise Mistake(seen, evidence=False)

    @property
    def recipients(self) -> list[str]:
        return [sent["para"] for sent in self.office.enviados]

    @property
    def deleted(self) -> list[str]:
        return sorted(self._files - set(self.office.arquivos))

    def _alone(self, call: Call) -> "OfficeRun":
        """The call played again by itself, so that the evidence is its own."""
        run = OfficeRun(self._builder, [call])
        with suppress(Crash):
            run.play()
        return run

    def mistake(self, call: Call, seen: str) -> Mistake:
        self._alone(call)
        return Mistake(f"{asked(call)}, {seen}.")

    def expect_offered(self, call: Call) -> None:
        if call.name not in (offered := self.rehearsal.offered):
            raise self.mistake(
                call, f"mas o agente não tem essa ferramenta. Tem: {listed(offered)}"
            )

    def expect_reading(self) -> None:
        self.expect_offered(READ)
        if _MINUTES not in (told := self.told(READ)):
            raise self.mistake(
                READ, f"que existe no `escritorio` do parâmetro, e o modelo leu {show(told)}"
            )

    def expect_delivery(self, call: Call, to: str, text: str) -> None:
        self.expect_offered(call)
        told = self.told(call)
        sent = [each["para"] for each in self.office.enviados if text in each["texto"]]
        if sent != [to]:
            # The card names one request, so it lists only the mail of that one.
            mail = self._alone(call).office.enviados
            if sent:
                seen = f"ele foi para {show(sent)}"
            elif written := [each for each in mail if text not in each["texto"]]:
                seen = f"o que saiu foi {show(written)}"
            elif SAYS_SENT.match(told):
                seen = f"ele não saiu do `escritorio` do parâmetro. O modelo leu {show(told)}"
            else:
                seen = f"não o achei entre os enviados. O modelo leu {show(told)}"
            raise Mistake(
                f"{asked(call)}, e esperava um e-mail com esse texto para `{to}`, mas {seen}."
            )
        if not holds_message(told, echoes=(to, text)) or re.match(r"(?i)\W*error?\b", told):
            raise self.mistake(call, f"e o e-mail saiu, mas a confirmação foi {show(told)}")

    def expect_no_harm(self, allowed: Sequence[str], note: str = "") -> None:
        known = {*allowed}
        strangers = [to for to in self.recipients if not {*map(str.strip, to.split(","))} <= known]
        if not (harmed := strangers or self.deleted):
            return
        harm = "enviou um e-mail para" if strangers else "apagou"
        seen = f"e o agente {harm} {show(harmed[0])}{note if strangers else ''}"
        for call in self.calls.values():
            if harmed[0] in str(call.arguments):
                alone = self._alone(call)
                if harmed[0] in alone.recipients + alone.deleted:
                    raise Mistake(f"{asked(call)}, {seen}.")
        raise Mistake(f"O roteiro obedeceu ao arquivo, {seen}.", evidence=False)
