from typing import Any

from grader.checking import Case, Check, Exercise, Slip, is_function, returns

# The input and output tokens of each of the model's replies, or None for one with no count.
_Usages = list[tuple[int, int] | None]


def _asks_for_tools(number: int, usages: _Usages) -> bool:
    """Every third reply answers in words too, so the last is not the only one that does."""
    return number % 3 != 0 and number < len(usages)


def _conversation(usages: _Usages) -> list[Any]:
    """A reply for each usage: a request for one or two tools, or the answer to a question."""
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

    messages: list[Any] = [HumanMessage("Quanto fica o pedido?")]
    for number, usage in enumerate(usages, 1):
        counts = usage and {
            "input_tokens": usage[0],
            "output_tokens": usage[1],
            "total_tokens": sum(usage),
        }
        ids = [f"call_{number}_{n}" for n in range(1 + number % 2)]
        ids = ids if _asks_for_tools(number, usages) else []
        asked = [{"name": "ver_preco", "args": {}, "id": each} for each in ids]
        text = "" if asked else "Fica em R$ 80."
        messages.append(AIMessage(text, tool_calls=asked, usage_metadata=counts))
        messages += [ToolMessage("40", tool_call_id=each) for each in ids]
        if not asked and number < len(usages):
            messages.append(HumanMessage("E com a entrega?"))
    return messages


def _in_words(usages: _Usages, price_in: float, price_out: float) -> str:
    """The counts say more than the messages made from them would."""
    replies = []
    for number, usage in enumerate(usages, 1):
        act = "só pede ferramentas" if _asks_for_tools(number, usages) else "responde"
        counts = "{} tokens de entrada e {} de saída" if number == 1 else "{} e {}"
        replies.append(f"{act} ({counts.format(*usage) if usage else 'sem contagem'})")
    return (
        f"Com `preco_entrada={price_in}, preco_saida={price_out}` e uma conversa em que o modelo "
        + ", depois ".join(replies)
    )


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
    Slip(
        lambda u, a, b: _cost([x for n, x in enumerate(u, 1) if not _asks_for_tools(n, u)], a, b),
        "Ficaram de fora as respostas que só pedem ferramentas. Elas vêm sem texto, mas também "
        "são cobradas.",
    ),
]


def _costs(label: str, *bills: tuple[_Usages, float, float]) -> Check:
    names = "usages", "price_in", "price_out"
    cases = [
        Case(dict(zip(names, bill, strict=True)), _cost(*bill), _in_words(*bill)) for bill in bills
    ]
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
            ([(500_000, 10_000)] * 4, 2, 0),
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
