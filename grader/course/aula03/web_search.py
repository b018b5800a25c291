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
    readable_error,
    show_arguments,
    use,
)
from grader.course.aula03._descriptions import note_of, reviewed, told_about
from grader.course.aula03._results import as_text
from grader.prontas.dados_locais import PAGINAS, procurar

_CLASS_UNUSED = "O esquema ainda sai da linha do `def`: a classe `Busca` não foi ligada ao `@tool`."


def _titles_in(text: str) -> list[str]:
    return re.findall("|".join(map(re.escape, PAGINAS)), text)


def _parameters(tool: Any) -> Any:
    return definition_of(tool)["parameters"]["properties"]


def _expect_titles(tool: Any, **arguments: Any) -> None:
    expected = procurar(arguments["query"])[: arguments.get("num_results", 5)]
    received = use(tool, arguments)
    titles = _titles_in(as_text(received))
    if titles == expected:
        return
    context = show_arguments(arguments)
    if titles and len(titles) != len(expected):
        raise Mistake(
            f"{context}, contei {len(titles)} na lista de títulos e esperava {len(expected)}."
        )
    expect(received, expected, context)


@criterion("Continua devolvendo os primeiros títulos da busca", required=True)
def _gives_the_first_titles(tool: Any) -> None:
    _expect_titles(tool, query="guia", num_results=4)
    _expect_titles(tool, query="receita", num_results=2)


@criterion("Aceita de 1 a 20 resultados", passive=True)
def _takes_the_whole_range(tool: Any) -> None:
    for query, amount in [("viagem", 1), ("viagem", 20), ("Receita", 10)]:
        _expect_titles(tool, query=query, num_results=amount)


@criterion("Devolve 5 quando a quantidade não vem")
def _five_by_default(tool: Any) -> None:
    _expect_titles(tool, query="guia")


def _searched(error: str) -> str:
    return "o resultado da busca, no lugar de uma recusa" if _titles_in(as_text(error)) else ""


@criterion("Recusa quantidades fora de 1 a 20")
def _refuses_the_rest(tool: Any) -> Advice:
    for amount in (21, 0, -3, 500):
        arguments = {"query": "guia", "num_results": amount}
        advice = readable_error(tool, arguments, may_raise=True, flaw=_searched)
    branches = alternatives(_parameters(tool)["num_results"])
    if not any({"maximum", "exclusiveMaximum", "enum"} & set(branch) for branch in branches):
        return "Conferir à mão funciona. Com `ge` e `le`, os limites também entram no esquema."
    return advice


def _ignores_the_class(tool: Any) -> bool:
    from_the_def = getattr(tool.args_schema, "__module__", "").startswith("langchain")
    return from_the_def and "Busca" in getattr(getattr(tool, "func", None), "__globals__", ())


@criterion("Cada parâmetro tem sua própria descrição")
def _describes_each_parameter(tool: Any) -> None:
    parameters = _parameters(tool)
    if bare := [name for name in ("query", "num_results") if not note_of(parameters[name])]:
        raise Mistake(
            f"No esquema que o modelo recebe, falta a descrição de {listed(bare)}.",
            _CLASS_UNUSED if len(bare) == 2 and _ignores_the_class(tool) else "",
        )


@criterion("Os limites e o padrão estão também no texto")
def _says_the_limits(tool: Any) -> None:
    figures = re.findall(r"\d+", told_about(tool, "num_results"))
    if missing := [figure for figure in ("1", "20", "5") if figure not in figures]:
        raise Mistake(
            f"Não achei {listed(missing)}, em algarismos, na descrição de `num_results` nem na da "
            "ferramenta. O Ollama tira limites e padrões do esquema, e ao modelo só sobra o texto."
        )


EXERCISE = Exercise(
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
        _gives_the_first_titles,
        _describes_each_parameter,
        _takes_the_whole_range,
        _five_by_default,
        _refuses_the_rest,
        _says_the_limits,
        reviewed,
    ],
    symptoms={
        r"should be (greater than 1|less than 20) \[": (
            "1 e 20 também valem: `ge` e `le` incluem as pontas, e `gt` e `lt`, não."
        ),
        r"num_results\n +Field required": (
            "No esquema, `num_results` está sem valor padrão. Com `args_schema`, vale o `default` "
            "da classe, e não o da linha do `def`."
        ),
    },
    hints=[
        "A classe `Busca` existe, mas ninguém a usa. Compare o `@tool` com o de `reservar_mesa`.",
        "O `Field` de `num_results` precisa de quatro coisas: `default`, `ge`, `le` e "
        "`description`.",
    ],
    why="`ge` e `le` barram o pedido errado antes de a função rodar, e a descrição repete os "
    "números para que o modelo nem chegue a fazê-lo.",
)
