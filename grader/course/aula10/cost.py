"""Checks of the function that prices a conversation."""

from typing import Any

from grader.checking import Check, Crash, call, criterion, expect, matches, show

_Usage = tuple[int, int] | None


def _conversation(usages: list[_Usage]) -> list[Any]:
    """A question, a tool round for each usage but the last, and the final reply."""
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

    messages: list[Any] = [HumanMessage("Quanto fica o pedido?")]
    for number, usage in enumerate(usages, 1):
        counts = usage and {
            "input_tokens": usage[0],
            "output_tokens": usage[1],
            "total_tokens": sum(usage),
        }
        if number == len(usages):
            messages.append(AIMessage("Fica em R$ 80.", usage_metadata=counts))
            break
        asked = {"name": "ver_preco", "args": {}, "id": f"call_{number}"}
        messages.append(AIMessage("", tool_calls=[asked], usage_metadata=counts))
        messages.append(ToolMessage("40", tool_call_id=asked["id"]))
    return messages


def _costs(label: str, *cases: tuple[list[_Usage], float, float]) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        for usages, price_in, price_out in cases:
            _expect_cost(answer, usages, price_in, price_out)

    return check


def _expect_cost(answer: Any, usages: list[_Usage], price_in: float, price_out: float) -> None:
    counted = [usage for usage in usages if usage]

    def cost(replies: list[tuple[int, int]], first: float, second: float) -> float:
        return sum(read * first + written * second for read, written in replies) / 1_000_000

    context = (
        f"Com preços de {show(price_in)} e {show(price_out)} e respostas que gastaram "
        f"{show(usages)} tokens (entrada, saída)"
    )
    try:
        received = call(answer, _conversation(usages), price_in, price_out)
    except Crash as crash:
        next_step = (
            '`usage_metadata` é um dicionário que só as mensagens `"ai"` têm, e nelas pode ser '
            "`None`."
        )
        raise Crash(crash.error, context, next_step) from None
    total = cost(counted, price_in, price_out)
    rounded = sum(round(cost([usage], price_in, price_out), 2) for usage in counted)
    slips = [
        (rounded, "Arredonde só no fim: uma chamada pode custar menos de um centavo."),
        (total * 1_000_000, "Os preços são por milhão de tokens: divida por `1_000_000`."),
        (total * 1_000, "Os preços são por milhão de tokens, e não por mil."),
        (cost(counted, price_out, price_in), "Os dois preços estão trocados."),
        (
            cost(counted[-1:], price_in, price_out),
            "Some todas as chamadas, e não só a última: as que pedem ferramentas também custam.",
        ),
        (cost(counted[:1], price_in, price_out), "Some todas as chamadas, e não só a primeira."),
    ]
    named = (cause for value, cause in slips if matches(received, value))
    usual = "Multiplique `input_tokens` e `output_tokens` cada um pelo seu preço, e some tudo."
    expect(received, total, context, next(named, usual))


COST = [
    _costs("Calcula o custo de uma chamada", ([(200_000, 30_000)], 4, 20)),
    _costs(
        "Soma todas as chamadas",
        ([(90_000, 4_000), (150_000, 2_000), (310_000, 8_500)], 12.5, 60),
        ([(500_000, 10_000), (500_000, 10_000)], 2, 0),
        ([(1_000, 40)] * 8, 4, 20),
    ),
    _costs(
        "Ignora respostas sem contagem",
        ([(100_000, 5_000), None, (250_000, 9_000)], 10, 50),
        ([None], 10, 50),
    ),
]
