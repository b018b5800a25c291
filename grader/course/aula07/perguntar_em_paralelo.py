from typing import Any

from grader.checking import (
    STATE_SYMPTOMS,
    Exercise,
    Mistake,
    criterion,
    expect,
    is_function,
    kind_of,
    latest_call,
    names_used,
    not_a_text,
    show,
)
from grader.course.aula07._bakery import BLOCKING, QUICK, REPLIES, SLOW, Bakery

# More than the round numbers at which people cap a semaphore or a batch.
_CROWD, _MULTITUDE = 33, 257


def _expect_texts(bakery: Bakery, texts: Any, questions: list[str]) -> None:
    context, expected = f"Com {show(questions)}", [REPLIES[each] for each in questions]
    if not isinstance(texts, list | tuple):
        if cause := not_a_text(texts):
            raise Mistake(f"{context}, esperava uma lista e recebi {kind_of(texts)}.", cause)
        expect(texts, expected, context)
    if causes := list(filter(None, map(not_a_text, texts))):
        raise Mistake(f"{context}, a lista trouxe {kind_of(texts[0])} em vez de texto.", causes[0])
    if bakery.rehearsal.requests and len(questions) == 1:
        bakery.rehearsal.require_question(questions[0])
    if len(texts) != len(questions):
        even = ", mesmo repetida," * (len(set(questions)) < len(questions))
        raise Mistake(
            f"{context}, esperava uma resposta para cada pergunta{even} e recebi {show(texts)}."
        )
    if list(texts) != expected and sorted(map(str, texts)) == sorted(expected):
        raise Mistake(
            f"{context}, os textos estão certos, mas fora da ordem das perguntas: {show(texts)}.",
            "`as_completed` entrega na ordem de chegada. `gather` devolve na ordem pedida."
            if latest_call().wrote(r"as_completed\(")
            else "",
        )
    for question, text in zip(questions, texts, strict=True):
        bakery.rehearsal.expect_reply(text, REPLIES[question], f"Para {show(question)}")


@criterion("Devolve uma lista com o texto final de cada pergunta")
def _returns_the_texts(answer: Any) -> None:
    def ask(*questions: str) -> None:
        bakery = Bakery()
        _expect_texts(bakery, bakery.ask(answer, list(questions)), list(questions))

    ask(SLOW)
    try:
        ask(QUICK, QUICK)
    except Mistake:
        # The repeat is shown only to an answer that copes with two different questions.
        ask(QUICK, "Que horas fecha?")
        raise


@criterion("Faz todas as perguntas ao mesmo tempo", seconds=8)
def _overlaps(answer: Any) -> None:
    bakery = Bakery(together=len(REPLIES))
    texts = bakery.ask(answer, list(REPLIES))
    if not bakery.rehearsal.requests:
        _expect_texts(bakery, texts, list(REPLIES))
    bakery.rehearsal.require_a_request()
    _expect_together(bakery, len(REPLIES))
    # How many threads run at once is the machine's choice, so only coroutines face the crowd.
    if bakery.gate.held_on_the_loop:
        ran_the_real_agent = _crowded(answer, _CROWD).rehearsal.requests
        # Either would spend too long on so many.
        if not (ran_the_real_agent or "sleep" in names_used(answer)):
            _crowded(answer, _MULTITUDE)


def _crowded(answer: Any, size: int) -> Bakery:
    from langchain_core.messages import AIMessage, HumanMessage

    bakery = Bakery(together=size)
    messages = [HumanMessage(QUICK), AIMessage(REPLIES[QUICK])]

    # Running the real agent this many times would make the check ten times slower.
    async def ainvoke(*_: object, **__: object) -> object:
        await bakery.gate.hold("")
        return {"messages": messages[:]}

    bakery.agent.ainvoke = ainvoke
    bakery.ask(answer, [f"Saiu a encomenda {number}?" for number in range(1, size + 1)])
    _expect_together(bakery, size)
    return bakery


def _expect_together(bakery: Bakery, asked: int) -> None:
    gate = bakery.gate
    if gate.together == asked:
        return
    if gate.together > 1:
        raise Mistake(f"De {asked} perguntas, só {gate.together} chegaram juntas ao modelo.")
    raise Mistake(
        f"As {asked} perguntas não saíram juntas: enquanto a primeira esperava a resposta, nenhuma "
        "outra chegou ao modelo.",
        BLOCKING if gate.blocked_the_loop else _awaits_in_a_loop(),
    )


def _awaits_in_a_loop() -> str:
    wrote = latest_call().wrote
    in_a_loop = wrote(r"\bawait\b.* for \w") or wrote(
        r"(?m)^( +)for .*:\n(\1 .*\n|\n)*?\1 .*\bawait\b"
    )
    if in_a_loop and not wrote(r"Semaphore|Lock|max_concurrency"):
        return (
            "O `await` dentro do `for` põe as perguntas em sequência: cada volta espera a sua "
            "resposta antes de sair a próxima."
        )
    return ""


@criterion("Mantém a ordem das perguntas")
def _keeps_the_order(answer: Any) -> None:
    # In neither alphabetical order, and nor are their replies.
    questions = [SLOW, QUICK, "Que horas fecha?"]
    # Opening early cannot put a right answer out of order.
    bakery = Bakery(together=len(questions), patience=0.2)
    _expect_texts(bakery, bakery.ask(answer, questions), questions)


EXERCISE = Exercise(
    id="perguntar_em_paralelo",
    title="Fazer várias perguntas ao mesmo tempo",
    starter="""
import asyncio


async def perguntar_em_paralelo(agente, perguntas): ...
""",
    checks=[is_function("agente", "perguntas"), _returns_the_texts, _overlaps, _keeps_the_order],
    symptoms=STATE_SYMPTOMS,
    hints=[
        "Monte uma lista com um `agente.ainvoke(...)` para cada pergunta, ainda sem `await`.",
        "`await asyncio.gather(*lista)` põe todas para rodar e devolve os resultados na ordem.",
        'De cada resultado, tire `["messages"][-1].content`.',
    ],
    why="A primeira lista só guarda corrotinas paradas. `gather` dispara todas, e há um único "
    "`await`, pelo conjunto. Os resultados voltam na ordem pedida, seja qual for a de chegada.",
)
