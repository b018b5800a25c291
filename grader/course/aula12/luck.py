"""The exercise on how many right answers in a row rule out luck."""

from grader.checking import Case, Exercise, is_function, returns


def _streak(rate: float, risk: float, needed: int, advice: str = "") -> Case:
    slips = [
        (needed - 1, "Falta uma: com esse número, a chance ainda está acima do risco."),
        (needed + 1, advice or "Sobra uma: com uma pergunta a menos a chance já cabe no risco."),
    ]
    return Case({"taxa": rate, "risco": risk}, needed, advice, slips)


_AT_MOST = "Chance igual ao risco já basta: só continue enquanto ela for maior."

perguntas_necessarias = Exercise(
    id="perguntas_necessarias",
    title="Quantos acertos seguidos descartam a sorte",
    starter="""
def perguntas_necessarias(taxa, risco): ...
""",
    checks=[
        is_function("taxa", "risco"),
        returns(
            "Acha o menor número de perguntas",
            _streak(0.75, 0.05, 11),
            _streak(0.9, 0.05, 29),
            _streak(0.8, 0.01, 21),
            _streak(0.999, 0.05, 2995),
            advice="Aumente `n` de um em um, enquanto `taxa ** n` for maior que `risco`.",
        ),
        returns(
            "Para assim que a chance cabe no risco",
            _streak(0.5, 0.25, 2, _AT_MOST),
            _streak(0.02, 0.1, 1, "Uma pergunta só pode bastar: comece a contar do 1."),
        ),
    ],
    examples=[11],
    hints=[
        "A chance de acertar `n` seguidas é `taxa ** n`, e ela diminui a cada pergunta.",
        "Comece com `n = 1` e use um `while`: enquanto a chance for maior que o risco, some 1.",
    ],
    why="Cada pergunta multiplica pela `taxa` a chance de gabaritar por sorte. Quanto mais perto "
    "de 1 a taxa, mais devagar ela cai: são 29 perguntas para 90% e 299 para 99%.",
)
