import math

from grader.checking import Case, Exercise, Slip, is_function, returns


def _streak(rate: float, risk: float, needed: int) -> Case:
    return Case({"taxa": rate, "risco": risk}, needed)


_OFF_BY_ONE = [
    Slip(
        lambda rate, risk: math.ceil(math.log(risk, rate)) - 1,
        "Falta uma pergunta em todos os testes: com o `n` que você devolve, `taxa ** n` ainda é "
        "maior que o `risco`.",
    ),
    Slip(
        lambda rate, risk: math.ceil(math.log(risk, rate)) + 1,
        "Sobra uma pergunta em todos os testes: com uma a menos, `taxa ** n` já não passa do "
        "`risco`.",
    ),
]
_STRICTLY_BELOW = Slip(
    lambda rate, risk: math.floor(math.log(risk, rate)) + 1,
    "Com uma pergunta a menos, `taxa ** n` dá exatamente o `risco`, e sua função não aceitou o "
    "empate. O enunciado pede menor ou igual: igual já basta.",
)


EXERCISE = Exercise(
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
            _streak(0.5, 0.0001, 14),
            _streak(0.999, 0.05, 2995),
            slips=_OFF_BY_ONE,
        ),
        returns(
            "Para assim que a chance cabe no risco",
            _streak(0.5, 0.25, 2),
            _streak(0.5, 0.5, 1),
            _streak(0.02, 0.1, 1),
            slips=[_STRICTLY_BELOW],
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
