import re
from typing import Any

from grader.checking import (
    Advice,
    Exercise,
    Mistake,
    criterion,
    expect,
    is_tool,
    listed,
    show_arguments,
    use,
)
from grader.course.aula03.descriptions import enough_words, reviewed, told_about
from grader.course.aula03.results import as_text, error_text
from grader.prontas.dados_locais import CLIMA

_KEEP_THE_CODE = "O código já estava certo: mude só a descrição."
_CELSIUS = re.compile(
    r"c[eé]l[sc]ius|cent[ií]grad|[°º˚] ?c\b|℃|\b(?:graus|degrees) c\b", re.IGNORECASE
)


@criterion("Devolve o tempo de cada cidade")
def _gives_the_weather(tool: Any) -> None:
    for city, weather in CLIMA.items():
        received = use(tool, {"city": city}, _KEEP_THE_CODE)
        if weather not in as_text(received):
            expect(received, weather, show_arguments({"city": city}), _KEEP_THE_CODE)


@criterion("Dá um erro legível para outras cidades")
def _refuses_other_cities(tool: Any) -> Advice:
    next_step = "Para uma cidade fora de `CLIMA`, devolva uma frase de erro."
    said, advice = error_text(tool, {"city": "Atlântida"}, next_step)
    if re.search(r"\d ?°C", said) and not all(city in said for city in CLIMA):
        raise Mistake("Com `city='Atlântida'`, a ferramenta inventou uma temperatura.", next_step)
    return advice


@criterion("Cita as três cidades atendidas")
def _names_the_cities(tool: Any) -> None:
    from grader.review.words import words

    said = set(words(told_about(tool, "city")))
    if missing := [city for city in CLIMA if not set(words(city)) <= said]:
        raise Mistake(
            f"O modelo não fica sabendo que a ferramenta atende {listed(missing)}.",
            "Ele não vê o dicionário `CLIMA`: escreva as cidades na descrição.",
        )


@criterion("Diz que a temperatura vem em Celsius")
def _names_the_unit(tool: Any) -> None:
    if not _CELSIUS.search(told_about(tool, "city")):
        raise Mistake(
            "A descrição não diz a unidade da temperatura.",
            "Conte o que sai da ferramenta, com `Celsius` ou `°C`.",
        )


get_weather = Exercise(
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
        _refuses_other_cities,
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
