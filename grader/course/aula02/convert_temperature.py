from grader.checking import Case, Exercise, is_tool, refuses, returns

# Each row is one temperature in the three scales.
_SCALES = ("celsius", "fahrenheit", "kelvin")
_READINGS = [(100, 212, 373.15), (36.6, 97.88, 309.75), (-55, -67, 218.15), (0, 32, 273.15)]


def _conversions(*pairs: tuple[int, int]) -> list[Case]:
    return [
        Case({"value": row[start], "from_unit": _SCALES[start], "to_unit": _SCALES[end]}, row[end])
        for start, end in pairs
        for row in _READINGS
    ]


EXERCISE = Exercise(
    id="convert_temperature",
    title="Converter temperaturas",
    starter="""
from langchain_core.tools import tool


def convert_temperature():
    # Faltam o decorador, os parâmetros com seus tipos, a docstring e as contas.
    ...
""",
    checks=[
        *is_tool("convert_temperature", value=float, from_unit=str, to_unit=str),
        returns(
            "Converte entre Celsius e Fahrenheit",
            *_conversions((0, 1), (1, 0)),
            advice="F = C × 9/5 + 32. Na volta, tire os 32 antes de multiplicar: (F − 32) × 5/9.",
        ),
        returns(
            "Converte entre Celsius e Kelvin",
            *_conversions((0, 2), (2, 0)),
            advice="K = C + 273,15, com os 15 centésimos. Na volta, subtraia.",
        ),
        returns(
            "Converte entre Fahrenheit e Kelvin",
            *_conversions((1, 2), (2, 1)),
            advice="Passe por Celsius: da origem para Celsius, de Celsius para o destino.",
        ),
        returns(
            "Mantém o valor quando as escalas são iguais",
            *_conversions((0, 0), (1, 1), (2, 2)),
            advice="Origem e destino iguais também são um par válido: o valor não muda.",
        ),
        refuses(
            "Explica a escala desconhecida",
            *({"value": 20, "from_unit": "metros", "to_unit": scale} for scale in _SCALES),
            *({"value": 20, "from_unit": scale, "to_unit": "litros"} for scale in _SCALES),
            {"value": 20, "from_unit": "metros", "to_unit": "litros"},
            {"value": 20, "from_unit": "metros", "to_unit": "metros"},
            advice="Antes de qualquer conta, confira as duas escalas e recuse a desconhecida.",
            may_raise=True,
        ),
    ],
    examples=[212],
    hints=[
        "Comece como em `calculate`: `@tool`, os três parâmetros com tipo e uma docstring.",
        "Não escreva nove fórmulas. Leve o valor para Celsius, e de Celsius para o destino.",
        'Com `Literal["celsius", "fahrenheit", "kelvin"]` como tipo das duas escalas, o esquema '
        "recusa as outras por você. Importe `Literal` de `typing`.",
    ],
    why="Com Celsius no meio do caminho, quatro fórmulas cobrem os nove pares. O `Literal` mostra "
    "as escalas ao modelo e barra as desconhecidas antes de a função rodar.",
)
