from typing import Any, NamedTuple

from grader.checking import (
    STATE_SYMPTOMS,
    Check,
    Crash,
    Exercise,
    Mistake,
    Rehearsal,
    Reply,
    Runaway,
    Turn,
    criterion,
    expect_text,
    is_function,
    latest_call,
    on_one_run,
    show,
)
from grader.course.aula06._shop import ANSWER, FREIGHT, NAMES, QUESTION, STOCK, shop

_NOTICE = "Não consegui terminar."
_LOOK = Reply("Vou ver.", [STOCK])


class _Run(NamedTuple):
    rehearsal: Rehearsal
    context: str
    # What the answer returned, or the limit's own exception if that got out.
    outcome: Any


def _converse(answer: Any, limit: int, conduct: str, *turns: Turn) -> _Run:
    rehearsal = Rehearsal(*turns, most_calls=limit)
    context = f"Com `limite={limit}` e um modelo que {conduct}"
    try:
        outcome = rehearsal.run(
            answer, rehearsal.llm, shop(rehearsal), QUESTION, limit, context=context
        )
    except Runaway:
        raise Mistake(
            f"{context}, o agente tentou a chamada número {limit + 1}.", _counts_tools()
        ) from None
    except Crash as crash:
        if type(crash.error).__name__ not in ("ModelCallLimitExceededError", "GraphRecursionError"):
            raise
        outcome = crash
    return _Run(rehearsal, context, outcome)


def _counts_tools() -> str:
    wrote = latest_call().wrote
    if wrote(r"ToolCallLimitMiddleware\(") and not wrote(r"ModelCallLimitMiddleware\("):
        return "`ToolCallLimitMiddleware` conta ferramentas, e o limite é de chamadas ao modelo."
    return ""


def _answers(label: str, limit: int, *turns: Turn) -> Check:
    def run(answer: Any) -> None:
        conduct = f"responde na chamada {len(turns) + 1}"
        rehearsal, context, text = _converse(answer, limit, conduct, *turns, ANSWER)
        if isinstance(text, Crash):
            raise text
        calls = len(rehearsal.requests)
        if calls or text != _NOTICE:
            rehearsal.require_question(QUESTION)
            rehearsal.require_offered(NAMES)
        if calls <= len(turns):
            raise Mistake(
                f"{context}, sua função parou antes da hora, com {calls} de {len(turns) + 1} "
                f"chamadas feitas, e devolveu {show(text)}.",
                _counts_tools(),
            )
        rehearsal.expect_reply(text, ANSWER, context)
        if turns and not rehearsal.ran:
            raise Mistake(f"{context}, as ferramentas pedidas não rodaram.")

    return Check(label, run)


def _endless(answer: Any) -> _Run:
    return _converse(answer, 2, "nunca para de pedir", _LOOK)


@criterion("Avisa quando não consegue terminar")
def _gives_notice(run: _Run) -> None:
    text = run.outcome
    if isinstance(text, Crash):
        text.cause = "O limite funcionou, mas a exceção dele escapou: nenhum `except` a pegou."
        raise text
    run.rehearsal.require_a_request()
    if not (isinstance(text, str) and _NOTICE.casefold().rstrip(".") in text.casefold()):
        cause = (
            'Essa frase em inglês é do middleware. Com `exit_behavior="error"`, ele levanta uma '
            "exceção em vez de escrevê-la."
        )
        expect_text(text, _NOTICE, run.context, cause if "limits exceeded" in str(text) else "")


EXERCISE = Exercise(
    id="responder_com_limite",
    title="Pôr um limite no agente",
    starter="""
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain.agents.middleware.model_call_limit import ModelCallLimitExceededError


def responder_com_limite(llm, ferramentas, pergunta, limite): ...
""",
    checks=[
        is_function("llm", "ferramentas", "pergunta", "limite"),
        _answers("Devolve a resposta final", 9),
        *on_one_run(
            _endless,
            # The run itself fails at the first call past the limit.
            Check("Nunca passa do limite", lambda _: None, passive=True),
            _gives_notice,
        ),
        _answers("Aceita a resposta dada na última chamada permitida", 3, [STOCK, FREIGHT], _LOOK),
    ],
    symptoms=STATE_SYMPTOMS,
    hints=[
        "São três passos: montar o agente com o middleware, perguntar, devolver o último texto.",
        'Com `ModelCallLimitMiddleware(run_limit=limite, exit_behavior="error")`, passar do '
        "limite levanta uma exceção.",
        "Ponha o `invoke` num `try` e devolva o aviso em `except ModelCallLimitExceededError:`.",
    ],
    why="O middleware só age quando o agente tenta uma chamada além do limite, então a resposta "
    "dada na última chance vale. O `except` pega apenas essa exceção: outro defeito não se esconde "
    "atrás do aviso.",
)
