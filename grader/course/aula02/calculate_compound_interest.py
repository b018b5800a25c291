from grader.checking import Case, Exercise, Slip, is_tool, returns


def _savings(principal: float, rate: float, years: int, total: float) -> Case:
    return Case({"principal": principal, "annual_rate": rate, "years": years}, total)


_SLIPS = [
    Slip(
        lambda p, r, y: p * (1 + r) ** y - p,
        "Isso são só os juros. O enunciado pede o montante: principal + juros.",
    ),
    Slip(lambda p, r, y: p * (1 + r * y), "Isso é juro simples. No composto, `years` é expoente."),
    Slip(lambda p, r, y: p * (1 + r / 100) ** y, "A taxa já vem em decimal: não divida por 100."),
    Slip(lambda p, r, y: p * (1 + r) * y, "Em Python, potência é `**`. Um `*` só multiplica."),
    Slip(lambda p, r, y: p * (1 + r / 12) ** (12 * y), "Os juros rendem por ano, e não por mês."),
]

EXERCISE = Exercise(
    id="calculate_compound_interest",
    title="Calcular juros compostos",
    starter='''
from langchain_core.tools import tool


@tool
def calculate_compound_interest(principal: float, annual_rate: float, years: int) -> float:
    """Calcula o montante final de um valor aplicado a juros compostos anuais.

    A taxa vai em decimal: 0.05 significa 5% ao ano.
    """
    return ...  # troque os três pontos pela fórmula
''',
    checks=[
        *is_tool("calculate_compound_interest", principal=float, annual_rate=float, years=int),
        returns(
            "Devolve o montante final",
            _savings(1000, 0.05, 2, 1102.5),
            _savings(80, 0.1375, 30, 3816.209),
            _savings(300, 1.5, 2, 1875),
            _savings(1_000_000.5, 0.0437, 2, 1_089_310.2347),
            _savings(0.5, 0.2, 1, 0.6),
            _savings(0, 0.07, 4, 0),
            slips=_SLIPS,
        ),
        returns("Aceita zero anos", _savings(750, 0.08, 0, 750), passive=True),
        returns("Aceita taxa zero", _savings(420.9, 0, 6, 420.9), passive=True),
    ],
    examples=[1102.5],
    symptoms={r"unsupported operand.* for \^": "Em Python, potência é `**`, e não `^`."},
    hints=[
        "Depois de um ano você tem `principal * (1 + annual_rate)`. E depois de dois?",
        "Multiplicar `years` vezes pelo mesmo fator é elevá-lo a `years`. Em Python, use `**`.",
    ],
    why="Cada ano multiplica o saldo por `1 + annual_rate`. Com zero anos ou taxa zero o fator "
    "vale 1, então a mesma fórmula serve, sem nenhum `if`.",
)
