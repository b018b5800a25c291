"""Checks of the function that reads an agent's result."""

from typing import Any

from grader.checking import (
    Check,
    Mistake,
    Rehearsal,
    Reply,
    Turn,
    criterion,
    expect,
    expect_text,
    kind_of,
)
from grader.course.aula06.scene import ANSWER, FREIGHT, QUESTION, STOCK, shop


def _read(answer: Any, situation: str, *turns: Turn) -> tuple[Any, Any]:
    rehearsal = Rehearsal(*turns, ANSWER)
    pair = rehearsal.run(
        answer,
        rehearsal.agent(*shop(rehearsal)),
        QUESTION,
        context=situation,
        next_step="O número de mensagens e de chamadas varia: não conte com posições fixas.",
    )
    rehearsal.require_question(QUESTION)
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
        expect_text(text, ANSWER, situation, "A resposta final é a última mensagem: `[-1]`.")
        next_step = (
            "Liste o `.name` só das mensagens do tipo `tool`: um nome para cada execução, na "
            "ordem, sem tirar os repetidos."
        )
        expect(used, names, situation, next_step)

    return check


READING = [
    _reads(
        "Funciona com uma ferramenta",
        "Quando o modelo usa uma ferramenta",
        [STOCK],
        [STOCK.name],
    ),
    _reads("Funciona sem ferramentas", "Quando o modelo responde direto", [], []),
    _reads(
        "Funciona com várias chamadas e rodadas",
        "Quando o modelo pede ferramentas em três rodadas",
        # Calls of one round end in any order, which `stream` shows, so they share a name.
        [Reply("Vou ver.", [STOCK, STOCK]), FREIGHT, STOCK],
        [STOCK.name, STOCK.name, FREIGHT.name, STOCK.name],
    ),
]
