"""Checks of the function that limits an agent's calls."""

from typing import Any

from grader.checking import Check, Crash, Mistake, Rehearsal, Runaway, Turn, criterion, expect_text
from grader.course.aula06.scene import ANSWER, DATE, FREIGHT, QUESTION, STOCK, require_offered, shop

_NOTICE = "Não consegui terminar."
_CATCH = "Pegue a exceção do limite com `try` e `except`, e devolva o aviso."
_COUNT_MODEL_CALLS = (
    "Ponha na lista `middleware` do agente um `ModelCallLimitMiddleware` com `run_limit=limite`. "
    "A conta é de chamadas ao modelo, e não de ferramentas nem de passos."
)


def _limited(answer: Any, limit: int, context: str, *turns: Turn) -> tuple[Rehearsal, Any]:
    rehearsal = Rehearsal(*turns, most_calls=limit)
    arguments = rehearsal.llm, shop(rehearsal), QUESTION, limit
    try:
        text = rehearsal.run(answer, *arguments, context=context)
    except Runaway:
        raise Mistake(
            f"{context}, o agente tentou a chamada número {limit + 1}.", _COUNT_MODEL_CALLS
        ) from None
    except Crash as crash:
        if type(crash.error).__name__ in ("ModelCallLimitExceededError", "GraphRecursionError"):
            return rehearsal, crash
        raise
    if limit == 1 and not rehearsal.requests and text == _NOTICE:
        raise Mistake(f"{context}, o agente parou antes da hora.", _COUNT_MODEL_CALLS)
    if rehearsal.requests or text is not None:
        rehearsal.require_question(QUESTION)
    return rehearsal, text


def _answers(label: str, *cases: tuple[int, list[Turn]]) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        for limit, turns in cases:
            context = f"Com `limite={limit}` e um modelo que responde na chamada {len(turns) + 1}"
            rehearsal, text = _limited(answer, limit, context, *turns, ANSWER)
            if rehearsal.requests:
                require_offered(rehearsal, [STOCK.name], "Passe `ferramentas` ao agente.")
            if 0 < len(rehearsal.requests) <= len(turns):
                raise Mistake(f"{context}, o agente parou antes da hora.", _COUNT_MODEL_CALLS)
            if isinstance(text, Crash):
                raise text
            next_step = "Se o modelo respondeu dentro do limite, vale o texto da última mensagem."
            if text == _NOTICE:
                next_step += " Se o seu `except` pega tudo, ele pode estar escondendo outro erro."
            expect_text(text, ANSWER, context, next_step)
            if turns and not rehearsal.ran:
                raise Mistake(
                    f"{context}, as ferramentas pedidas não rodaram.",
                    "Quem executa os pedidos é o agente: use `create_agent`.",
                )

    return check


def _endless(answer: Any, limit: int) -> tuple[str, Any]:
    context = f"Com `limite={limit}` e um modelo que nunca para de pedir"
    return context, _limited(answer, limit, context, STOCK)[1]


@criterion("Nunca passa do limite")
def _stops(answer: Any) -> None:
    for limit in (1, 3):
        _endless(answer, limit)


@criterion("Avisa quando não consegue terminar")
def _gives_notice(answer: Any) -> None:
    context, text = _endless(answer, 2)
    if isinstance(text, Crash):
        raise Crash(text.error, context, _CATCH)
    if not (isinstance(text, str) and _NOTICE.casefold().rstrip(".") in text.casefold()):
        next_step = f'Com `exit_behavior="error"`, o limite levanta uma exceção. {_CATCH}'
        expect_text(text, _NOTICE, context, next_step)


LIMIT = [
    _answers("Devolve a resposta final", (5, []), (9, [STOCK])),
    _stops,
    _gives_notice,
    _answers(
        "Aceita a resposta dada na última chamada permitida",
        (1, []),
        (3, [[STOCK, FREIGHT, DATE], STOCK]),
    ),
]
