from grader.checking import Case, Exercise, Slip, is_tool, refuses, returns
from grader.course.aula02._options import MISSPELT_OPTION

# Each row is one temperature in the three scales.
_SCALES = ("celsius", "fahrenheit", "kelvin")
_READINGS = [(100, 212, 373.15), (36.6, 97.88, 309.75), (-55, -67, 218.15), (0, 32, 273.15)]


def _conversions(*pairs: tuple[int, int]) -> list[Case]:
    return [
        Case({"value": row[start], "from_unit": _SCALES[start], "to_unit": _SCALES[end]}, row[end])
        for start, end in pairs
        for row in _READINGS
    ]


_NO_BRACKETS = Slip(
    lambda value, start, _: value * 9 / 5 + 32 if start == "celsius" else value - 32 * 5 / 9,
    "Na volta para Celsius, só o 32 está sendo multiplicado por 5/9. A subtração vem antes, entre "
    "parênteses.",
)
_KELVIN_SLIPS = [
    Slip(
        lambda value, start, _: value + 273 if start == "celsius" else value - 273,
        "Faltam os 15 centésimos: a distância entre as duas escalas é 273.15.",
    ),
    Slip(
        lambda value, start, _: value - 273.15 if start == "celsius" else value + 273.15,
        "Os sinais estão trocados: em Kelvin, o número é o maior.",
    ),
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
            slips=[_NO_BRACKETS],
        ),
        returns(
            "Converte entre Celsius e Kelvin", *_conversions((0, 2), (2, 0)), slips=_KELVIN_SLIPS
        ),
        returns("Converte entre Fahrenheit e Kelvin", *_conversions((1, 2), (2, 1))),
        returns(
            "Mantém o valor quando as escalas são iguais",
            *_conversions((0, 0), (1, 1), (2, 2)),
            passive=True,
        ),
        refuses(
            "Explica a escala desconhecida",
            *({"value": 20, "from_unit": "metros", "to_unit": scale} for scale in _SCALES),
            *({"value": 20, "from_unit": scale, "to_unit": "litros"} for scale in _SCALES),
            {"value": 20, "from_unit": "metros", "to_unit": "litros"},
            {"value": 20, "from_unit": "metros", "to_unit": "metros"},
            {"value": 20, "from_unit": "celsius", "to_unit": "km"},
            may_raise=True,
        ),
    ],
    examples=[212],
    symptoms={
        **MISSPELT_OPTION,
        r"^TypeError: (unsupported operand.*'tuple'|can only concatenate tuple)": (
            "Há uma tupla no meio da conta. Em Python, a vírgula separa valores, e os decimais "
            "levam ponto: `273.15`."
        ),
    },
    hints=[
        "Comece como em `calculate`: `@tool`, os três parâmetros com tipo e uma docstring.",
        "Não escreva nove fórmulas. Leve o valor para Celsius, e de Celsius para o destino.",
        'Com `Literal["celsius", "fahrenheit", "kelvin"]` como tipo das duas escalas, o esquema '
        "recusa as outras por você. Importe `Literal` de `typing`.",
    ],
    why="Com Celsius no meio do caminho, quatro fórmulas cobrem os nove pares. O `Literal` mostra "
    "as escalas ao modelo e barra as desconhecidas antes de a função rodar.",
)
