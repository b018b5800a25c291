"""Checks of the functions that await an agent."""

from typing import TYPE_CHECKING, Any

from grader.checking import (
    BLOCKING,
    Call,
    Crash,
    Mistake,
    Rehearsal,
    Turn,
    criterion,
    expect,
    expect_text,
    kind_of,
    not_a_text,
    show,
    text_of,
    unawaited_in_silence,
)
from grader.model.wire import Json

if TYPE_CHECKING:
    from grader.course.aula07._overlap import Gate

# Five at most: on one core, Python's default pool has five threads.
_REPLIES = {
    "Tem pão de queijo?": "Sai em dez minutos.",
    "Aceita Pix?": "Aceitamos, sim.",
    "Que horas fecha?": "Fechamos às oito.",
    "Entrega no Centro?": "Só de manhã.",
    "Faz bolo de fubá?": "Por encomenda.",
}
# The first question takes a tool and a second round, so its answer is the last to be ready.
_SLOW, _QUICK, *_ = _REPLIES


def _turn(request: Json) -> Turn:
    last = request["messages"][-1]
    if last["role"] == "tool":
        return _REPLIES[_SLOW]
    question = next((each for each in _REPLIES if each in text_of(last)), "")
    return (
        Call("olhar_o_forno", {}) if question == _SLOW else _REPLIES.get(question, "Não entendi.")
    )


def _ask(
    answer: Any, asked: str | list[str], together: int = 1, patience: float = 3
) -> tuple[Any, "Gate", Rehearsal]:
    from grader.course.aula07._overlap import Gate

    gate = Gate(together, patience)
    rehearsal = Rehearsal(respond=lambda request: gate.hold(_turn(request)), most_calls=60)
    agent = rehearsal.agent(rehearsal.tool("olhar_o_forno"))
    context = f"Com {show(asked)}"
    try:
        with unawaited_in_silence():
            rehearsal.run(gate.run, answer, agent, asked[:], context=context)
    except Crash as crash:
        if gate.blocked_the_loop:
            raise Crash(crash.error, context, BLOCKING) from None
        raise
    return gate.returned, gate, rehearsal


@criterion("Devolve o texto da resposta final")
def _returns_the_text(answer: Any) -> None:
    for question in (_QUICK, _SLOW):
        text, _, rehearsal = _ask(answer, question)
        if rehearsal.requests:
            rehearsal.require_question(question)
        next_step = "A resposta final é a última mensagem: `[-1]`."
        expect_text(text, _REPLIES[question], f"Com {show(question)}", next_step)


@criterion("Deixa o programa livre enquanto espera")
def _does_not_block(answer: Any) -> None:
    text, gate, rehearsal = _ask(answer, _QUICK)
    if not rehearsal.requests:
        expect_text(text, _REPLIES[_QUICK], f"Com {show(_QUICK)}")
    rehearsal.require_a_request()
    if gate.blocked_the_loop:
        raise Mistake("Enquanto o modelo respondia, nada mais pôde rodar.", BLOCKING)


ONE_QUESTION = [_returns_the_text, _does_not_block]


def _expect_texts(texts: Any, questions: list[str]) -> None:
    context, expected = f"Com {show(questions)}", [_REPLIES[each] for each in questions]
    if not isinstance(texts, list | tuple):
        if cause := not_a_text(texts):
            raise Mistake(f"{context}, esperava uma lista e recebi {kind_of(texts)}.", cause)
    elif causes := list(filter(None, map(not_a_text, texts))):
        raise Mistake(f"{context}, a lista trouxe {kind_of(texts[0])} em vez de texto.", causes[0])
    elif len(texts) != len(questions):
        raise Mistake(
            f"{context}, esperava {len(questions)} respostas e recebi {len(texts)}.",
            "Cada pergunta, mesmo repetida, tem a sua chamada ao agente e o seu lugar na lista.",
        )
    elif list(texts) != expected and sorted(map(str, texts)) == sorted(expected):
        raise Mistake(
            f"{context}, os textos estão certos, mas fora da ordem das perguntas.",
            "As respostas ficam prontas em qualquer ordem. `gather` as devolve na ordem pedida.",
        )
    expect(texts, expected, context, "De cada resultado, pegue o texto da última mensagem: `[-1]`.")


@criterion("Devolve uma lista com o texto final de cada pergunta")
def _returns_the_texts(answer: Any) -> None:
    for questions in ([_QUICK, _QUICK], [_SLOW]):
        _expect_texts(_ask(answer, questions)[0], questions)


@criterion("Faz todas as perguntas ao mesmo tempo", seconds=6)
def _overlaps(answer: Any) -> None:
    texts, gate, rehearsal = _ask(answer, list(_REPLIES), together=len(_REPLIES))
    if gate.together == len(_REPLIES):
        return
    if not rehearsal.requests:
        _expect_texts(texts, list(_REPLIES))
    rehearsal.require_a_request()
    seen = f"De {len(_REPLIES)} perguntas, só {gate.together} por vez chegou ao modelo."
    if gate.blocked_the_loop:
        raise Mistake(seen, BLOCKING)
    if gate.together > 1:
        raise Mistake(seen.replace("chegou", "chegaram"), "Dispare todas juntas, sem lotes.")
    raise Mistake(
        seen,
        "Os `await` estão em sequência: cada um espera a resposta antes de sair a próxima "
        "pergunta. Crie todas as corrotinas primeiro e espere por elas com `asyncio.gather`.",
    )


@criterion("Mantém a ordem das perguntas")
def _keeps_the_order(answer: Any) -> None:
    questions = list(_REPLIES)[:3]
    # Opening early cannot put a right answer out of order.
    texts, _, _ = _ask(answer, questions, together=len(questions), patience=0.2)
    _expect_texts(texts, questions)


MANY_QUESTIONS = [_returns_the_texts, _overlaps, _keeps_the_order]
