"""A stand-in for an agent with `HumanInTheLoopMiddleware`, which pauses before every tool."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from grader.checking import Mistake, show, unshared
from grader.course.familias._stubs import Stub

Request = tuple[str, Mapping[str, object]]
_PAUSE_ID = "5f0c" * 8


@dataclass
class PausedAgent(Stub):
    """Asked `question` on `thread`, it stops at each of `pauses` and then says `reply`."""

    question: str
    thread: str
    pauses: Sequence[Sequence[Request]]
    reply: str

    def make(self, name: str, log: list[str]) -> object:
        turns = 0

        def invoke(input: Any, config: Any = None) -> dict[str, object]:
            nonlocal turns
            self._require_thread(config)
            if turns > len(self.pauses):
                raise Mistake("O agente já tinha terminado, e sua função chamou `invoke` de novo.")
            if turns:
                log.append("retomar com " + ", ".join(_decisions(input, self.pauses[turns - 1])))
            elif not isinstance(input, Mapping) or self.question not in str(input.get("messages")):
                raise Mistake(
                    f"No primeiro `invoke`, esperava um dicionário como "
                    f"{show({'messages': self.question})}, e o agente recebeu {show(input)}."
                )
            turns += 1
            return self._state(turns - 1)

        return SimpleNamespace(invoke=invoke)

    def told(self, name: str) -> str:
        pauses = [" e ".join(f"`{tool} {args}`" for tool, args in each) for each in self.pauses]
        return "o agente " + (
            f"pausando em {', depois em '.join(pauses)}" if pauses else "sem pausas"
        )

    def _require_thread(self, config: Any) -> None:
        settings = config.get("configurable") if isinstance(config, Mapping) else None
        if not isinstance(settings, Mapping) or settings.get("thread_id") != self.thread:
            raise Mistake(
                "Todo `invoke` precisa do `config` recebido, que diz qual é a conversa. "
                f"Num deles, o segundo argumento foi {show(config)}."
            )

    def _state(self, turn: int) -> dict[str, object]:
        ended = turn == len(self.pauses)
        said = [("HumanMessage", self.question), ("AIMessage", self.reply if ended else "")]
        state: dict[str, object] = {
            "messages": [_made("langchain_core.messages", kind, content=t) for kind, t in said]
        }
        if not ended:
            requests = [{"name": n, "args": args} for n, args in unshared(self.pauses[turn])]
            pause = {"value": {"action_requests": requests}, "id": _PAUSE_ID}
            state["__interrupt__"] = [_made("langgraph.types", "Interrupt", **pause)]
        return state


def _made(module: str, kind: str, **fields: object) -> object:
    """Of the real class for a learner, who imported `Command`. Making a variant loads neither."""
    return getattr(sys.modules.get(module), kind, SimpleNamespace)(**fields)


def _decisions(command: Any, requests: Sequence[Request]) -> list[str]:
    resume = getattr(command, "resume", None)
    # LangGraph also takes the reply under the id of its pause.
    reply = resume.get(_PAUSE_ID, resume) if isinstance(resume, Mapping) else None
    decisions = reply.get("decisions") if isinstance(reply, Mapping) else None
    if not isinstance(decisions, list | tuple):
        raise Mistake(
            'O agente estava em pausa, à espera de `Command(resume={"decisions": [...]})`, e '
            + (f"recebeu {show(command)}." if resume is None else f"o `resume` foi {show(resume)}.")
        )
    if len(decisions) != len(requests):
        raise Mistake(
            f"Cada pedido da pausa precisa de uma decisão. Pedidos: {len(requests)}. "
            f"Decisões enviadas: {show(decisions)}."
        )
    for each in decisions:
        if not isinstance(each, Mapping) or each.get("type") not in ("approve", "reject"):
            raise Mistake(
                'Uma decisão é um dicionário com `"type"` igual a `"approve"` ou a `"reject"`, e '
                f"o agente recebeu {show(each)}."
            )
        if each["type"] == "reject" and not each.get("message"):
            raise Mistake(f'A recusa {show(each)} veio sem o motivo, em `"message"`.')
    return [each["type"] for each in decisions]
