"""The bakery's agent, which the functions that await an agent are given."""

import re
from collections.abc import Awaitable
from typing import Any

from grader.checking import (
    Call,
    Crash,
    Message,
    Mistake,
    Rehearsal,
    Reply,
    Turn,
    naming_early_calls,
    show,
    text_of,
    unawaited_in_silence,
)

BLOCKING = (
    "`invoke` segura o laço de eventos até a resposta chegar, mesmo dentro de `async def`. "
    "Quem cede a vez é `ainvoke`, com `await`."
)
# What Python says of an agent's result given to `await`, `gather` or `create_task`.
_AWAITED_A_RESULT = r"dict can't be used in 'await'|can't be awaited|unhashable|coroutine was exp"
# Five at most: on one core, Python's default pool has five threads.
REPLIES = {
    "Tem pão de queijo?": "Sai em dez minutos.",
    "Aceita Pix?": "Aceitamos, sim.",
    "Que horas fecha?": "Fechamos às oito.",
    "Entrega no Centro?": "Só de manhã.",
    "Faz bolo de fubá?": "Por encomenda.",
}
# The first question takes a tool and a second round, so its answer is the last to be ready.
SLOW, QUICK, *_ = REPLIES


class Bakery:
    """An agent whose model holds its replies until `together` requests are waiting."""

    def __init__(self, together: int = 1, patience: float = 3) -> None:
        from grader.course.aula07._overlap import Gate  # It loads asyncio, and a hint need not.

        self.gate = Gate(together, patience)
        self.rehearsal = Rehearsal(respond=self.respond, most_calls=60)
        self.agent = self.rehearsal.agent(self.rehearsal.tool("olhar_o_forno", "No forno."))

    def respond(self, request: Message) -> Awaitable[Turn]:
        last = (request["messages"] or [{"role": "user"}])[-1]
        if last["role"] == "tool":
            return self.gate.hold(REPLIES[SLOW])
        question = next((each for each in REPLIES if each in text_of(last)), "")
        if question == SLOW:
            return self.gate.hold(Reply("Vou olhar.", [Call("olhar_o_forno", {})]))
        return self.gate.hold(REPLIES.get(question, "Não entendi."))

    def ask(self, answer: Any, asked: str | list[str]) -> Any:
        """What the learner's function returns for one question, or for a list of them."""
        context = f"Com {show(asked)}"
        try:
            with unawaited_in_silence(), naming_early_calls():
                self.rehearsal.run(self.gate.run, answer, self.agent, asked[:], context=context)
        except Crash as crash:
            if self.gate.blocked_the_loop and re.search(_AWAITED_A_RESULT, str(crash.error)):
                raise Mistake(crash.seen, BLOCKING, evidence=False) from None
            raise
        return self.gate.returned
