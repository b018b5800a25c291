"""Checks of the function that gives each customer a thread."""

from typing import Any

from grader.checking import Crash, Mistake, Rehearsal, criterion, expect_text, show

_ANA, _NAMESAKE = "Ana Souza", "Ana Silva"
_LATEST = "Com memória, o resultado traz a conversa toda. A resposta nova é a `[-1]`."
_THREAD = 'Passe `{"configurable": {"thread_id": cliente}}` como segundo argumento de `invoke`.'


class _Counter:
    """A shop's counter: one agent with memory, and the learner's function in front of it."""

    def __init__(self, answer: Any) -> None:
        from langgraph.checkpoint.memory import InMemorySaver

        self._answer = answer
        self._rehearsal = Rehearsal("Anotado.", "Sai em meia hora.", "Até logo.")
        self._agent = self._rehearsal.agent(checkpointer=InMemorySaver())

    def say(self, customer: str, text: str) -> Any:
        context = f"Quando {customer} diz {show(text)}"
        try:
            reply = self._rehearsal.run(
                self._answer, self._agent, customer, text, context=context, next_step=_THREAD
            )
        except Crash as crash:
            if isinstance(crash.error, IndexError):
                raise Crash(crash.error, context, _LATEST) from None
            raise
        self._rehearsal.require_question(text)
        return reply

    def times_sent(self, text: str) -> int:
        return "\n".join(self._rehearsal.sent("user", "system")).count(text)


@criterion("Devolve a resposta mais recente")
def _latest_reply(answer: Any) -> None:
    counter = _Counter(answer)
    for text, expected in (("Quero uma de atum.", "Anotado."), ("Demora?", "Sai em meia hora.")):
        expect_text(counter.say(_ANA, text), expected, f"Depois de {show(text)}", _LATEST)


@criterion("Lembra o que o cliente disse, sem repetir")
def _remembers(answer: Any) -> None:
    counter, first = _Counter(answer), "Moro na rua do Sol."
    counter.say(_ANA, first)
    counter.say(_NAMESAKE, "Boa noite.")
    counter.say(_ANA, "Entregam aqui?")
    if (times := counter.times_sent(first)) != 1:
        raise Mistake(
            f"{_ANA} disse {show(first)}. Quando voltou a falar, o modelo recebeu essa frase "
            f"{times} vezes, e deveria receber uma.",
            "O agente já guarda o histórico: envie só o texto novo."
            if times
            else "O mesmo cliente precisa ter sempre o mesmo `thread_id`.",
        )


@criterion("Não mistura clientes")
def _keeps_apart(answer: Any) -> None:
    counter, secret = _Counter(answer), "Meu portão abre com 4321."
    counter.say(_ANA, secret)
    counter.say(_NAMESAKE, "Qual é a senha do portão?")
    if counter.times_sent(secret):
        raise Mistake(
            f"{_ANA} disse {show(secret)}, e a frase apareceu na conversa de {_NAMESAKE}.",
            "Cada cliente precisa de um `thread_id` só dele.",
        )


MEMORY = [_latest_reply, _remembers, _keeps_apart]
