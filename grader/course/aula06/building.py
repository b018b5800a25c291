"""Checks of the functions that build an agent."""

from collections.abc import Callable
from typing import Any

from grader.checking import (
    Call,
    Check,
    Mistake,
    Rehearsal,
    carries,
    criterion,
    matches,
    show,
    value_of,
)
from grader.course.aula06.scene import ANSWER, DATE, FREIGHT, QUESTION, STOCK, require_offered, shop

_INSTRUCTIONS = "Responda como um padeiro."
_USE_THE_READY_ONE = "Confira essa ferramenta, ou importe a pronta de `grader.prontas.basicas`."


def _executes(
    asked: Call, expected: float | None, next_step: str, arguments: Callable[[], list[Any]] = list
) -> Check:
    """`expected` is None for a tool whose result varies."""

    @criterion(f"O agente executa `{asked.name}`")
    def check(builder: Any) -> None:
        rehearsal = Rehearsal(asked, ANSWER)
        rehearsal.ask(rehearsal.build(builder, *arguments()), QUESTION)
        require_offered(rehearsal, [asked.name], next_step)
        context = f"O modelo pediu `{asked.name}` com {show(asked.arguments)}"
        if not rehearsal.results:
            raise Mistake(
                f"{context} e não recebeu resultado.",
                "`bind_tools` só apresenta as ferramentas. O agente executa as da lista dele.",
            )
        text = rehearsal.results[0].text
        result = value_of(text)
        if text.startswith("Error"):  # How the agent itself reports a call that it could not run.
            raise Mistake(f"{context} e recebeu um erro: {show(text)}.", _USE_THE_READY_ONE)
        if expected is not None and not (matches(result, expected) or carries(text, expected)):
            raise Mistake(
                f"{context} e recebeu {show(result)}, em vez de {show(expected)}.",
                _USE_THE_READY_ONE,
            )

    return check


_BOTH = "Ponha as duas ferramentas na lista que vai para `create_agent`."
TWO_TOOLS = [
    _executes(Call("calculate", {"a": 81, "b": 4, "operation": "divide"}), 20.25, _BOTH),
    _executes(Call("get_time", {}), None, _BOTH),
]


@criterion("Mantém as ferramentas recebidas")
def _keeps_the_tools(builder: Any) -> None:
    rehearsal = Rehearsal(ANSWER)
    rehearsal.ask(rehearsal.build(builder, shop(rehearsal), _INSTRUCTIONS), QUESTION)
    names = [STOCK.name, FREIGHT.name, DATE.name]
    require_offered(rehearsal, names, "A ferramenta nova se junta às que chegam em `ferramentas`.")


@criterion("Não altera a lista recebida")
def _leaves_the_list(builder: Any) -> None:
    rehearsal = Rehearsal(ANSWER)
    tools = shop(rehearsal)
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
    rehearsal = Rehearsal(ANSWER)
    rehearsal.ask(rehearsal.build(builder, [], _INSTRUCTIONS), QUESTION)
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
