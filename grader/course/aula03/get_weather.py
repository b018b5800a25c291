import re
from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    criterion,
    definition_of,
    expect,
    is_tool,
    listed,
    refuses,
    show,
    show_arguments,
    use,
)
from grader.course.aula03._descriptions import enough_words, reviewed, told_about
from grader.course.aula03._results import as_text
from grader.prontas.dados_locais import CLIMA

_CELSIUS = re.compile(
    r"c[eé]l[sc]ius|cent[ií]grad|[°º˚] ?c\b|℃|\b(?:graus|degrees) c\b", re.IGNORECASE
)


@criterion("Continua devolvendo o tempo de cada cidade", required=True)
def _gives_the_weather(tool: Any) -> None:
    for city, weather in CLIMA.items():
        received = use(tool, {"city": city})
        if [each for each in CLIMA.values() if each in as_text(received)] != [weather]:
            expect(received, weather, show_arguments({"city": city}))


def _invents(error: str) -> str:
    invented = re.search(r"\d ?°C", error) and not all(city in error for city in CLIMA)
    return "uma temperatura inventada, no lugar de um erro" if invented else ""


def _description(tool: Any) -> str:
    return f"A descrição que o modelo lê é {show(definition_of(tool)['description'])}"


@criterion("Cita as três cidades atendidas")
def _names_the_cities(tool: Any) -> None:
    from grader.review.words import words

    said = set(words(told_about(tool, "city")))
    if missing := [city for city in CLIMA if not set(words(city)) <= said]:
        raise Mistake(
            f"{_description(tool)}. Ele não vê o código, e não fica sabendo que a ferramenta "
            f"atende {listed(missing)}."
        )


@criterion("Diz que a temperatura vem em Celsius")
def _names_the_unit(tool: Any) -> None:
    if not _CELSIUS.search(told_about(tool, "city")):
        raise Mistake(f"{_description(tool)}. Não achei nela a unidade, `Celsius` ou `°C`.")


EXERCISE = Exercise(
    id="get_weather",
    title="Descrever a ferramenta de clima",
    starter='''
from langchain_core.tools import tool

from grader.prontas.dados_locais import CLIMA


@tool
def get_weather(city: str) -> str:
    """Clima."""
    if city not in CLIMA:
        return f"Erro: não tenho dados de {city}. Tente uma destas: {', '.join(CLIMA)}."
    return CLIMA[city]
''',
    checks=[
        *is_tool("get_weather", city=str),
        _gives_the_weather,
        refuses(
            "Dá um erro legível para outras cidades",
            {"city": "Atlântida"},
            may_raise=True,
            flaw=_invents,
        ),
        enough_words,
        _names_the_cities,
        _names_the_unit,
        reviewed,
    ],
    hints=[
        "Escreva para alguém que nunca vai ver o código. O que essa pessoa perguntaria?",
        "Uma frase para o que sai (e em que unidade), outra para as cidades aceitas e outra para "
        "o que a ferramenta não faz.",
    ],
    why="As cidades e a unidade estavam só no código, que o modelo não vê. Dizer que não há "
    "previsão evita que ele responda sobre amanhã com o tempo de hoje.",
)
