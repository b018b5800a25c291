from typing import Any, NamedTuple

from grader.checking import (
    Call,
    Exercise,
    Mistake,
    Rehearsal,
    criterion,
    is_function,
    latest_call,
    listed,
    on_one_run,
    show,
)
from grader.course.aula06._shop import ANSWER, NAMES, QUESTION, expect_executed, shop

_INSTRUCTIONS = "Responda como um padeiro de Belém. Nunca invente preços."
_CONVERT = Call("convert_temperature", {"value": 40, "from_unit": "celsius", "to_unit": "kelvin"})
_WHY_NOT_OFFERED = {
    r"(?s)create_agent\([^()]*\).*(\.append\(|\+= *\[)convert_temperature": (
        "O agente fica com as ferramentas que estavam na lista quando `create_agent` rodou. A "
        "nova só entrou depois."
    ),
    r"[=,] *[\w.()]+\.append\(convert": "`append` altera a lista e devolve `None`, e não a lista.",
}


class _Run(NamedTuple):
    rehearsal: Rehearsal
    tools_before: list[Any]
    tools_after: list[Any]


def _converse(answer: Any) -> _Run:
    rehearsal = Rehearsal(_CONVERT, ANSWER)
    tools = shop(rehearsal)
    before = list(tools)
    rehearsal.ask(rehearsal.build(answer, tools, _INSTRUCTIONS), QUESTION)
    return _Run(rehearsal, before, tools)


@criterion("O agente executa `convert_temperature`")
def _converts(run: _Run) -> None:
    causes = (cause for sign, cause in _WHY_NOT_OFFERED.items() if latest_call().wrote(sign))
    run.rehearsal.require_offered([_CONVERT.name], next(causes, ""))
    expect_executed(run.rehearsal, _CONVERT, 313.15)


@criterion("Mantém as ferramentas recebidas", passive=True)
def _keeps_the_tools(run: _Run) -> None:
    run.rehearsal.require_offered(NAMES)


@criterion("Não altera a lista recebida", passive=True)
def _leaves_the_list(run: _Run) -> None:
    if list(map(id, run.tools_after)) != list(map(id, run.tools_before)):
        raise Mistake(
            f"A lista `ferramentas` foi alterada: entrou com {len(run.tools_before)} itens e saiu "
            f"com {len(run.tools_after)}.",
            "`append`, `extend` e `+=` mexem na lista de quem chamou, mesmo que ela ganhe outro "
            "nome. O `+` sozinho cria uma lista nova."
            if latest_call().wrote(r"\.(append|extend)\(|\+=")
            else "",
        )


@criterion("Envia as instruções ao modelo")
def _instructs(run: _Run) -> None:
    sent = run.rehearsal.sent("system", "developer")
    if not any(_INSTRUCTIONS in text for text in sent):
        raise Mistake(
            f"Com as instruções {show(_INSTRUCTIONS)}, o modelo "
            + (
                f"leu {listed(sent)} na mensagem de sistema."
                if sent
                else "não recebeu nenhuma mensagem de sistema."
            )
        )


EXERCISE = Exercise(
    id="ampliar_agente",
    title="Acrescentar a sua ferramenta",
    starter="""
from langchain.agents import create_agent

from grader.prontas.basicas import convert_temperature


def ampliar_agente(llm, ferramentas, instrucoes):
    agente = create_agent(llm, ferramentas)
    ferramentas.append(convert_temperature)
    return agente
""",
    checks=[
        is_function("llm", "ferramentas", "instrucoes"),
        *on_one_run(_converse, _converts, _keeps_the_tools, _leaves_the_list, _instructs),
    ],
    hints=[
        "O agente fica com as ferramentas que estavam na lista quando ele foi criado.",
        "`append` altera a lista de quem chamou. `lista + [item]` cria outra, com um item a mais.",
        "As instruções entram em `create_agent` pela opção `system_prompt`.",
    ],
    why="O `+` cria uma lista nova antes de o agente nascer. A lista original fica como estava, e "
    "outro agente montado com ela não ganha uma ferramenta sem você saber.",
)
