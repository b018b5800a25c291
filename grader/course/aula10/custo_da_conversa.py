from typing import Any

from grader.checking import Case, Check, Exercise, Slip, is_function, returns

# The input and output tokens of each of the model's replies, or None for one with no count.
_Usages = list[tuple[int, int] | None]


def _conversation(usages: _Usages) -> list[Any]:
    """A question, a round of one or two tools for each usage but the last, and the final reply."""
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

    messages: list[Any] = [HumanMessage("Quanto fica o pedido?")]
    for number, usage in enumerate(usages, 1):
        counts = usage and {
            "input_tokens": usage[0],
            "output_tokens": usage[1],
            "total_tokens": sum(usage),
        }
        ids = [f"call_{number}_{n}" for n in range(1 + number % 2) if number < len(usages)]
        asked = [{"name": "ver_preco", "args": {}, "id": each} for each in ids]
        text = "" if asked else "Fica em R$ 80."
        messages.append(AIMessage(text, tool_calls=asked, usage_metadata=counts))
        messages += [ToolMessage("40", tool_call_id=each) for each in ids]
    return messages


def _cost(usages: _Usages, price_in: float, price_out: float) -> float:
    counted = filter(None, usages)
    return sum(read * price_in + written * price_out for read, written in counted) / 1_000_000


_SLIPS = [
    Slip(
        lambda u, a, b: sum(round(_cost([each], a, b), 2) for each in u),
        "Arredonde só no fim: uma chamada pode custar menos de um centavo.",
    ),
    Slip(
        lambda *given: _cost(*given) * 1e6, "Os preços são por milhão de tokens, e não por token."
    ),
    Slip(lambda *given: _cost(*given) * 1e3, "Os preços são por milhão de tokens, e não por mil."),
    Slip(lambda u, a, b: _cost(u, b, a), "Os preços da entrada e da saída estão trocados."),
    Slip(lambda u, a, b: _cost(u[-1:], a, b), "Isso é o custo só da última resposta."),
    Slip(lambda u, a, b: _cost(u[:1], a, b), "Isso é o custo só da primeira resposta."),
]


def _costs(label: str, *bills: tuple[_Usages, float, float]) -> Check:
    # A card shows the counts, which say more than the messages made from them.
    names = "tokens_de_entrada_e_saida", "preco_entrada", "preco_saida"
    cases = [Case(dict(zip(names, bill, strict=True)), _cost(*bill)) for bill in bills]
    check = returns(label, *cases, slips=_SLIPS)
    return Check(
        label, lambda answer: check.run(lambda u, *prices: answer(_conversation(u), *prices))
    )


EXERCISE = Exercise(
    id="custo_da_conversa",
    title="Calcular quanto custou uma conversa",
    starter="def custo_da_conversa(mensagens, preco_entrada, preco_saida): ...",
    checks=[
        is_function("mensagens", "preco_entrada", "preco_saida"),
        _costs(
            "Calcula o custo de uma chamada",
            ([(200_000, 30_000)], 4, 20),
            ([(731_000, 48_500)], 2.5, 11),
        ),
        _costs(
            "Soma todas as chamadas",
            ([(90_000, 4_000), (150_000, 2_000), (310_000, 8_500)], 12.5, 60),
            ([(500_000, 10_000), (500_000, 10_000)], 2, 0),
            ([(1_000, 40)] * 8, 4, 20),
        ),
        _costs(
            "Ignora respostas sem contagem",
            ([(100_000, 5_000), (20_000, 0), None, (250_000, 9_000)], 10, 50),
            ([None], 10, 50),
        ),
    ],
    symptoms={
        r"'(Human|Tool)Message' object has no attribute 'usage_metadata'": (
            'Só as mensagens do tipo `"ai"` têm `usage_metadata`.'
        ),
        r"'dict' object has no attribute '\w+_tokens'": (
            "`usage_metadata` é um dicionário: as contagens se leem com colchetes."
        ),
    },
    examples=[1.4],
    hints=[
        'Percorra as mensagens e olhe só as que têm `.type == "ai"` e um `.usage_metadata` '
        "preenchido.",
        'De cada uma, some `uso["input_tokens"] * preco_entrada` e o equivalente da saída. No '
        "fim, divida por `1_000_000`.",
    ],
    why="Cada resposta do modelo é uma chamada cobrada, inclusive a que só pede uma ferramenta. A "
    "entrada de cada uma repete a conversa anterior, e você paga por ela de novo.",
)
