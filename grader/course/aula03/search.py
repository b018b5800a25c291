import re
from typing import Any

from grader.checking import (
    Advice,
    Exercise,
    Mistake,
    alternatives,
    criterion,
    definition_of,
    expect,
    is_tool,
    listed,
    show_arguments,
    use,
)
from grader.course.aula03.descriptions import note_of, reviewed, told_about
from grader.course.aula03.results import as_text, error_text
from grader.prontas.dados_locais import PAGINAS, procurar

_LIMITS = "Ponha `ge=1` e `le=20` no `Field`, e ligue a classe com `@tool(args_schema=Busca)`."


def _titles_in(text: str) -> list[str]:
    return re.findall("|".join(map(re.escape, PAGINAS)), text)


def _expect_titles(tool: Any, arguments: dict[str, Any], next_step: str) -> None:
    expected = procurar(arguments["query"])[: arguments.get("num_results", 5)]
    received = use(tool, arguments, next_step)
    titles = _titles_in(as_text(received))
    if titles == expected:
        return
    context = show_arguments(arguments)
    if titles and len(titles) != len(expected):
        cause = f"{context}, contei {len(titles)} na lista de títulos e esperava {len(expected)}."
        raise Mistake(cause, next_step)
    expect(received, expected, context, next_step)


@criterion("Devolve a quantidade pedida, de 1 a 20")
def _gives_as_many_as_asked(tool: Any) -> None:
    next_step = "Devolva `procurar(query)[:num_results]`."
    _expect_titles(tool, {"query": "guia", "num_results": 7}, next_step)
    _expect_titles(tool, {"query": "receita", "num_results": 10}, next_step)
    for edge in (1, 20):
        ends = "1 e 20 também valem: `ge` e `le` incluem as pontas, e `gt` e `lt`, não."
        _expect_titles(tool, {"query": "viagem", "num_results": edge}, ends)


@criterion("Devolve 5 quando a quantidade não vem")
def _five_by_default(tool: Any) -> None:
    _expect_titles(tool, {"query": "guia"}, "O padrão vai no esquema: `Field(default=5, ...)`.")


@criterion("Recusa quantidades fora de 1 a 20")
def _refuses_the_rest(tool: Any) -> Advice:
    advice = None
    for amount in (21, 0, -3, 500):
        arguments = {"query": "guia", "num_results": amount}
        said, advice = error_text(tool, arguments, _LIMITS)
        if _titles_in(said):
            raise Mistake(f"{show_arguments(arguments)}, a busca rodou em vez de recusar.", _LIMITS)
    schema = definition_of(tool)["parameters"]["properties"]["num_results"]
    if not any({"maximum", "exclusiveMaximum", "enum"} & set(b) for b in alternatives(schema)):
        return "Conferir à mão funciona. Com `ge` e `le`, os limites também entram no esquema."
    return advice


@criterion("Cada parâmetro tem sua própria descrição")
def _describes_each_parameter(tool: Any) -> None:
    properties = definition_of(tool)["parameters"]["properties"]
    if bare := [name for name in ("query", "num_results") if not note_of(properties[name])]:
        raise Mistake(
            f"No esquema que o modelo recebe, falta a descrição de {listed(bare)}.",
            'Use `Field(description="...")`, e ligue a classe com `@tool(args_schema=Busca)`.',
        )


@criterion("Os limites e o padrão estão também no texto")
def _says_the_limits(tool: Any) -> None:
    figures = re.findall(r"\d+", told_about(tool, "num_results"))
    if missing := [figure for figure in ("1", "20", "5") if figure not in figures]:
        raise Mistake(
            f"Não achei {listed(missing)} na descrição de `num_results` nem na da ferramenta.",
            "O Ollama tira limites e padrões do esquema: repita-os no texto, em algarismos.",
        )


web_search = Exercise(
    id="web_search",
    title="Pôr limites numa busca",
    starter='''
from langchain_core.tools import tool
from pydantic import BaseModel, Field

from grader.prontas.dados_locais import procurar


class Busca(BaseModel):
    query: str = Field(description="Uma palavra do título, como receita ou Recife.")
    num_results: int = Field(default=10)


@tool
def web_search(query: str, num_results: int = 10) -> list[str]:
    """Procura guias de viagem e receitas num índice local de exemplo e devolve os títulos."""
    return procurar(query)[:num_results]
''',
    checks=[
        *is_tool("web_search", query=str, num_results=int),
        _gives_as_many_as_asked,
        _five_by_default,
        _refuses_the_rest,
        _describes_each_parameter,
        _says_the_limits,
        reviewed,
    ],
    hints=[
        "A classe `Busca` existe, mas ninguém a usa. Compare o `@tool` com o de `reservar_mesa`.",
        "O `Field` de `num_results` precisa de quatro coisas: `default`, `ge`, `le` e "
        "`description`.",
    ],
    why="`ge` e `le` barram o pedido errado antes de a função rodar, e a descrição repete os "
    "números para que o modelo nem chegue a fazê-lo.",
)
