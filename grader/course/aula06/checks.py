from collections.abc import Callable
from typing import Any

from grader.checking.agents import Rehearsal, Runaway, expect_text
from grader.checking.calls import Crash
from grader.checking.contracts import listed
from grader.checking.exercise import Check, Mistake, criterion
from grader.checking.outputs import expect
from grader.checking.values import kind_of, matches, show
from grader.model.matching import value_of
from grader.model.script import Call, Reply, Turn

_QUESTION = "Chega até sexta?"
_ANSWER = "Chega na quinta."
_STOCK, _FREIGHT, _DATE = Call("ver_estoque", {}), Call("cotar_frete", {}), Call("ver_prazo", {})
_INSTRUCTIONS = "Responda como um padeiro."


def _shop(rehearsal: Rehearsal) -> list[Any]:
    return [rehearsal.tool(each.name) for each in (_STOCK, _FREIGHT, _DATE)]


def _require_offered(rehearsal: Rehearsal, names: list[str], next_step: str) -> None:
    if absent := [name for name in names if name not in rehearsal.offered]:
        raise Mistake(
            f"O modelo não ficou sabendo de {listed(absent)}. "
            f"Nomes que chegaram a ele: {listed(rehearsal.offered)}.",
            next_step,
        )


def _executes(
    asked: Call, expected: float, next_step: str, arguments: Callable[[], list[Any]] = list
) -> Check:
    @criterion(f"O agente executa `{asked.name}`")
    def check(builder: Any) -> None:
        rehearsal = Rehearsal(asked, _ANSWER)
        rehearsal.ask(rehearsal.build(builder, *arguments()), _QUESTION)
        _require_offered(rehearsal, [asked.name], next_step)
        context = f"O modelo pediu `{asked.name}` com {show(asked.arguments)}"
        if not rehearsal.results:
            raise Mistake(f"{context} e não recebeu resultado.", "Deixe o agente fechar o ciclo.")
        result = value_of(rehearsal.results[0].text)
        if not matches(result, expected):
            raise Mistake(
                f"{context} e recebeu {show(result)}, em vez de {show(expected)}.",
                "Confira essa ferramenta, ou importe a pronta de `grader.prontas.basicas`.",
            )

    return check


_BOTH = "Ponha as duas ferramentas na lista que vai para `create_agent`."
TWO_TOOLS = [
    _executes(Call("calculate", {"a": 81, "b": 4, "operation": "divide"}), 20.25, _BOTH),
    _executes(Call("get_word_length", {"word": "jabuticaba"}), 10, _BOTH),
]


def _read(answer: Any, situation: str, *turns: Turn) -> tuple[Any, Any]:
    rehearsal = Rehearsal(*turns, _ANSWER)
    pair = rehearsal.run(
        answer,
        rehearsal.agent(*_shop(rehearsal)),
        _QUESTION,
        context=situation,
        next_step="O número de mensagens e de chamadas varia: não conte com posições fixas.",
    )
    rehearsal.require_question(_QUESTION)
    if len(rehearsal.requests) > len(turns) + 1:
        raise Mistake(
            "O agente rodou mais de uma vez para a mesma pergunta, e cada vez custa.",
            "Guarde o resultado de `invoke` numa variável e tire dele o texto e os nomes.",
        )
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise Mistake(
            f"{situation}, esperava o par `(texto, nomes)` e recebi {kind_of(pair)}.",
            "Devolva os dois valores juntos: `return texto, nomes`.",
        )
    if isinstance(pair[0], list) and isinstance(pair[1], str):
        raise Mistake("O par veio invertido.", "Primeiro o texto, depois os nomes.")
    return pair[0], pair[1]


def _reads(label: str, situation: str, turns: list[Turn], names: list[str]) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        text, used = _read(answer, situation, *turns)
        expect_text(text, _ANSWER, situation, "A resposta final é a última mensagem: `[-1]`.")
        next_step = "Liste um nome para cada execução, na ordem, sem tirar os repetidos."
        expect(used, names, situation, next_step)

    return check


READING = [
    _reads(
        "Funciona com uma ferramenta",
        "Quando o modelo usa uma ferramenta",
        [_STOCK],
        [_STOCK.name],
    ),
    _reads("Funciona sem ferramentas", "Quando o modelo responde direto", [], []),
    _reads(
        "Funciona com várias chamadas e rodadas",
        "Quando o modelo pede duas ferramentas e depois outras duas",
        [Reply("Vou ver.", [_STOCK, _FREIGHT]), [_STOCK, _DATE]],
        [_STOCK.name, _FREIGHT.name, _STOCK.name, _DATE.name],
    ),
]


@criterion("Mantém as ferramentas recebidas")
def _keeps_the_tools(builder: Any) -> None:
    rehearsal = Rehearsal(_ANSWER)
    rehearsal.ask(rehearsal.build(builder, _shop(rehearsal), _INSTRUCTIONS), _QUESTION)
    names = [_STOCK.name, _FREIGHT.name, _DATE.name]
    _require_offered(rehearsal, names, "A ferramenta nova se junta às que chegam em `ferramentas`.")


@criterion("Não altera a lista recebida")
def _leaves_the_list(builder: Any) -> None:
    rehearsal = Rehearsal(_ANSWER)
    tools = _shop(rehearsal)
    before = list(tools)
    rehearsal.build(builder, tools, _INSTRUCTIONS)
    if list(map(id, tools)) != list(map(id, before)):
        raise Mistake(
            f"A lista `ferramentas` foi alterada: entrou com {len(before)} itens e saiu com "
            f"{len(tools)}.",
            "`append` e `+=` mexem na lista de quem chamou. Crie outra, com `+`.",
        )


@criterion("Envia as instruções ao modelo")
def _instructs(builder: Any) -> None:
    rehearsal = Rehearsal(_ANSWER)
    rehearsal.ask(rehearsal.build(builder, [], _INSTRUCTIONS), _QUESTION)
    if not any(_INSTRUCTIONS in text for text in rehearsal.sent("system", "developer")):
        raise Mistake(
            f"Com `instrucoes={_INSTRUCTIONS!r}`, nenhuma mensagem de sistema trouxe esse texto.",
            "Passe `system_prompt=instrucoes` para `create_agent`.",
        )


ONE_MORE_TOOL = [
    _executes(
        Call("convert_temperature", {"value": 40, "from_unit": "celsius", "to_unit": "kelvin"}),
        313.15,
        "A ferramenta precisa estar na lista antes de `create_agent` rodar.",
        lambda: [[], _INSTRUCTIONS],
    ),
    _keeps_the_tools,
    _leaves_the_list,
    _instructs,
]

_NOTICE = "Não consegui terminar."
_CATCH = "Pegue a exceção do limite com `try` e `except`, e devolva o aviso."
_COUNT_MODEL_CALLS = (
    "Ponha na lista `middleware` do agente um `ModelCallLimitMiddleware` com `run_limit=limite`. "
    "A conta é de chamadas ao modelo, e não de ferramentas nem de passos."
)


def _limited(answer: Any, limit: int, context: str, *turns: Turn) -> tuple[Rehearsal, Any]:
    rehearsal = Rehearsal(*turns, most_calls=limit)
    arguments = rehearsal.llm, _shop(rehearsal), _QUESTION, limit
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
    if rehearsal.requests or text is not None:
        rehearsal.require_question(_QUESTION)
    return rehearsal, text


def _answers(label: str, *cases: tuple[int, list[Turn]]) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        for limit, turns in cases:
            context = f"Com `limite={limit}` e um modelo que responde na chamada {len(turns) + 1}"
            rehearsal, text = _limited(answer, limit, context, *turns, _ANSWER)
            if rehearsal.requests:
                _require_offered(rehearsal, [_STOCK.name], "Passe `ferramentas` ao agente.")
            if 0 < len(rehearsal.requests) <= len(turns):
                raise Mistake(f"{context}, o agente parou antes da hora.", _COUNT_MODEL_CALLS)
            if isinstance(text, Crash):
                raise text
            next_step = "Se o modelo respondeu dentro do limite, vale o texto da última mensagem."
            expect_text(text, _ANSWER, context, next_step)
            if turns and not rehearsal.ran:
                raise Mistake(
                    f"{context}, as ferramentas pedidas não rodaram.",
                    "Quem executa os pedidos é o agente: use `create_agent`.",
                )

    return check


def _endless(answer: Any, limit: int) -> tuple[str, Any]:
    context = f"Com `limite={limit}` e um modelo que nunca para de pedir"
    return context, _limited(answer, limit, context, _STOCK)[1]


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
    _answers("Devolve a resposta final", (5, []), (9, [_STOCK])),
    _stops,
    _gives_notice,
    _answers(
        "Aceita a resposta dada na última chamada permitida",
        (1, []),
        (3, [[_STOCK, _FREIGHT, _DATE], _STOCK]),
    ),
]
