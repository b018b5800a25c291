import sys
import threading
import time
from collections.abc import Awaitable, Iterator
from contextlib import ExitStack, contextmanager
from types import FunctionType
from typing import Any

from grader.checking import (
    STATE_SYMPTOMS,
    Exercise,
    Message,
    Mistake,
    Turn,
    criterion,
    globals_used,
    is_function,
    is_learners,
    not_a_text,
    reachable,
    show,
)
from grader.course.aula07._bakery import BLOCKING, QUICK, REPLIES, SLOW, Bakery


@contextmanager
def _noting_sleeps(answer: Any) -> Iterator[list[float]]:
    """The learner's `time.sleep` calls on this thread, which runs the loop. They take no time."""
    from unittest.mock import patch

    sleeps: list[float] = []
    thread, real = threading.get_ident(), time.sleep

    def sleep(seconds: float) -> None:
        if seconds and threading.get_ident() == thread and is_learners(sys._getframe(1).f_code):
            sleeps.append(seconds)
        else:
            real(seconds)

    functions = [each for each in reachable(answer) if isinstance(each, FunctionType)]
    with ExitStack() as stack:
        stack.enter_context(patch.object(time, "sleep", sleep))
        for function in filter(lambda each: is_learners(each.__code__), functions):
            for name, value in globals_used(function).items():
                if value is real:
                    function.__globals__[name] = sleep
                    stack.callback(function.__globals__.__setitem__, name, real)
        yield sleeps


class _WatchfulBakery(Bakery):
    """Notes a loop that stands still while another thread waits for the model."""

    stood_still = False

    def respond(self, request: Message) -> Awaitable[Turn]:
        self.stood_still = self.stood_still or not self.gate.loop_responds()
        return super().respond(request)


def _expect_a_request(bakery: Bakery, text: object, question: str) -> None:
    if not bakery.rehearsal.requests and not_a_text(text):
        bakery.rehearsal.expect_reply(text, REPLIES[question], f"Com {show(question)}")
    bakery.rehearsal.require_question(question)


@criterion("Devolve o texto da resposta final")
def _returns_the_text(answer: Any) -> None:
    for question in (QUICK, SLOW):
        bakery = Bakery()
        with _noting_sleeps(answer):
            text = bakery.ask(answer, question)
        _expect_a_request(bakery, text, question)
        bakery.rehearsal.expect_reply(text, REPLIES[question], f"Com {show(question)}")


@criterion("Deixa o programa livre enquanto espera")
def _does_not_block(answer: Any) -> None:
    bakery = _WatchfulBakery(patience=2)
    with _noting_sleeps(answer) as sleeps:
        text = bakery.ask(answer, QUICK)
    _expect_a_request(bakery, text, QUICK)
    if bakery.gate.blocked_the_loop or bakery.stood_still:
        raise Mistake(
            "Enquanto o modelo respondia, nada mais pôde rodar.",
            BLOCKING if bakery.gate.blocked_the_loop else "",
        )
    if sleeps:
        raise Mistake(
            f"Sua função chamou `time.sleep({sleeps[0]})`, e nesse tempo nada mais pode rodar.",
            "`time.sleep` bloqueia o laço de eventos. A pausa que cede a vez é `asyncio.sleep`.",
        )


EXERCISE = Exercise(
    id="perguntar_sem_travar",
    title="Esperar o agente com await",
    starter="""
async def perguntar_sem_travar(agente, pergunta):
    resultado = ...  # troque os três pontos pela chamada ao agente
    return resultado["messages"][-1].content
""",
    checks=[is_function("agente", "pergunta"), _returns_the_text, _does_not_block],
    symptoms=STATE_SYMPTOMS,
    hints=[
        'Na aula 06 você escrevia `agente.invoke({"messages": pergunta})`. A entrada é a mesma.',
        "São duas mudanças: um `a` no nome do método e um `await` na frente da chamada.",
    ],
    why="`ainvoke` devolve uma corrotina, e o `await` a faz rodar e entrega o resultado. Durante a "
    "espera pelo modelo, o laço de eventos fica livre para outras tarefas.",
)
