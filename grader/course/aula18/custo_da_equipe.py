"""A real manager and a real specialist, on two scripted models that report their tokens."""

import functools
from typing import Any

from grader.checking import (
    Call,
    Exercise,
    Mistake,
    Script,
    Turn,
    call,
    criterion,
    during,
    expect,
    is_function,
    matches,
    on_one_run,
    show,
    text_of,
)

# Not the prices of the statement's example, which an answer might copy.
_PRICES = {"medio": (5, 9), "pequeno": (3, 7), "grande": (12, 50)}
_DIRECT, _DELEGATED = "Bom dia!", "Cadê o pedido 2041?"


def _model(name: str, read: int, written: int, tool: str, heard: list[str]) -> Any:
    """Every call reads and writes that many tokens."""

    def respond(body: dict[str, Any]) -> Turn:
        said = text_of(last := body["messages"][-1])
        if last["role"] == "user":
            heard.append(said)
        return Call(tool, {}, "1") if said == _DELEGATED else "Pronto."

    usage = {"prompt_tokens": read, "completion_tokens": written}
    return Script(respond=respond).model(label=name, usage=usage).llm()


@functools.cache
def _manager() -> tuple[Any, list[str]]:
    """With the questions that reach it. Built once, since neither agent remembers anything."""
    from langchain.agents import create_agent
    from langchain_core.tools import StructuredTool

    def tool(name: str, function: Any) -> Any:
        schema = {"type": "object", "properties": {}}
        return StructuredTool(name=name, description=name, args_schema=schema, func=function)

    questions: list[str] = []
    specialist: Any = create_agent(
        _model("pequeno", 710_000, 50_000, "rastrear", []), [tool("rastrear", lambda: "A caminho.")]
    )
    delegate = tool(
        "delegar", lambda: specialist.invoke({"messages": _DELEGATED})["messages"][-1].content
    )
    model = _model("grande", 2_300_000, 120_000, "delegar", questions)
    return create_agent(model, [delegate]), questions


class _Team:
    def __init__(self, answer: Any) -> None:
        self._answer = answer
        manager, self._questions = _manager()
        self._manager = manager.copy()  # An answer may set its `config`.

    def bill(self, question: str) -> Any:
        self._questions.clear()
        with during(f"Com a pergunta {show(question)}"):
            total = call(self._answer, self._manager, question, dict(_PRICES))
        if self._questions != [question]:
            raise Mistake(
                f"Esperava que o agente recebesse {show(question)}, uma vez. "
                f"As perguntas que chegaram a ele: {show(self._questions)}."
            )
        return total


@criterion("Cobra as chamadas do gerente, do zero a cada pergunta")
def _alone(team: _Team) -> None:
    first, second = team.bill(_DIRECT), team.bill(_DIRECT)
    if isinstance(first, float) and isinstance(second, float) and second > first:
        raise Mistake(
            "Fiz duas vezes a mesma pergunta, com o mesmo gasto, e a segunda saiu mais cara.",
            "Alguma contagem sobrevive de uma chamada da função para a outra.",
            evidence=False,
        )
    context = (
        "Com uma só chamada ao modelo `grande`, de preços `(12, 50)`, que leu 2,3 milhões de "
        "tokens e escreveu 120 mil"
    )
    slips: dict[float, str] = {
        **dict.fromkeys([33_600_000, 33_600], "Os preços são por milhão de tokens."),
        116.44: "Os preços estão trocados.",
        35.04: "É o que dá cobrar `total_tokens`, que já inclui a saída, ao preço da entrada.",
        0: 'Confira se o contador chegou ao `invoke`, num segundo dicionário: `{"callbacks": '
        "[...]}`.",
    }
    for total in (first, second):
        expect(total, 33.6, context, _cause(total, slips))


@criterion("Cobra também o especialista, ao preço do modelo dele")
def _with_specialist(team: _Team) -> None:
    total = team.bill(_DELEGATED)
    slips: dict[float, str] = {
        67.2: "Essa é só a parte do gerente. A do especialista ficou de fora.",
        4.96: "Essa é só a parte do especialista. A do gerente ficou de fora.",
        89.24: "É o que dá cobrar os tokens do especialista ao preço do modelo do gerente.",
    }
    context = (
        "Com um gerente que gastou 67,20 reais, no modelo `grande`, e um especialista que gastou "
        "4,96, no `pequeno`"
    )
    try:
        expect(total, 72.16, context, _cause(total, slips))
    except Mistake as mistake:
        # LangChain adds usages up through a set, so the variables would change order at each run.
        raise Mistake(mistake.seen, mistake.cause, evidence=False) from None


def _cause(total: object, slips: dict[float, str]) -> str:
    return next((cause for value, cause in slips.items() if matches(total, value)), "")


EXERCISE = Exercise(
    id="custo_da_equipe",
    title="Fechar a conta de uma equipe de agentes",
    starter="""
from langchain_core.callbacks import UsageMetadataCallbackHandler


def custo_da_equipe(agente, pergunta, precos): ...
""",
    checks=[
        is_function("agente", "pergunta", "precos"),
        *on_one_run(_Team, _alone, _with_specialist),
    ],
    symptoms={
        r"^KeyError: '(medio|pequeno)'": "Um modelo que não foi chamado tem preço, mas não aparece "
        "na contagem.",
        r"^KeyError: '(input|output)_tokens'": "No callback, `usage_metadata` tem uma chave por "
        "modelo. Os tokens ficam um nível abaixo.",
    },
    hints=[
        "Crie um `UsageMetadataCallbackHandler()` dentro da função e passe-o ao `invoke`, em "
        '`{"callbacks": [...]}`.',
        "Depois percorra `contador.usage_metadata.items()`: vêm o nome do modelo, que é a chave de "
        '`precos`, e um dicionário com `"input_tokens"` e `"output_tokens"`.',
    ],
    why="O callback desce com a execução até os agentes de dentro, e separa os tokens por modelo. "
    "Criado dentro da função, ele começa do zero a cada pergunta.",
)
