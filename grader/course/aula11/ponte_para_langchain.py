from collections.abc import Awaitable, Callable
from typing import Any

from grader.checking import (
    Call,
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    expect,
    is_function,
    is_langchain_tool,
    json_types,
    kind_of,
    listed,
    show,
    tool_definition,
)
from grader.course.aula11._clinic import (
    CATALOG,
    Clinic,
    about_reply,
    expect_error,
    is_async,
    reply_to,
)
from grader.course.aula11._session import CLIENT_SYMPTOMS

_BUILDING = "Ao montar as ferramentas"
_ITS_OWN_NAME = (
    "O argumento `nome`, que é do modelo, caiu num parâmetro da sua função. Deixe nela só "
    "`**argumentos`, e guarde o nome da ferramenta fora dela."
)
_NOT_AWAITED = (
    "A ferramenta devolveu uma corrotina que ninguém esperou. A função assíncrona vai em "
    "`coroutine`, e dentro dela cada chamada assíncrona leva `await`."
)


def _by_name(tools: Any) -> dict[str, Any]:
    if not isinstance(tools, list | tuple):
        raise Mistake(f"Esperava uma lista de ferramentas e recebi {kind_of(tools)}.")
    if strangers := [each for each in tools if not is_langchain_tool(each)]:
        described = hasattr(strangers[0], "input_schema")
        raise Mistake(
            f"Na lista, esperava ferramentas do LangChain e achei {kind_of(strangers[0])}.",
            "Um item do catálogo só descreve. Faça com ele uma `StructuredTool`." * described,
        )
    if sorted(names := [each.name for each in tools]) != sorted(CATALOG):
        came = f"veio com {listed(names)}" if names else "veio vazia"
        raise Mistake(f"O servidor oferece {listed(CATALOG)}, e a sua lista {came}.")
    return dict(zip(names, tools, strict=True))


def _bridged(
    answer: Any, clinic: Clinic, work: Callable[[dict[str, Any]], Awaitable[Any]] | None = None
) -> Any:
    """The answer's tools by name, or what `work` makes of them while the session is open."""

    async def client(session: Any) -> Any:
        tools = _by_name(await answer(session))
        return await work(tools) if work else tools

    return call(clinic.attend, client)


@criterion("Devolve uma ferramenta do LangChain para cada item do catálogo", required=True)
def _covers_the_catalog(answer: Any) -> None:
    with during(f"{_BUILDING} de um catálogo em que `ver_agenda_antiga` não tem descrição"):
        _bridged(answer, Clinic())


def _fields(schema: dict[str, Any]) -> dict[str, str]:
    return {
        name: "/".join(sorted(json_types(each) - {"null"}))
        + ", obrigatório" * (name in schema.get("required", []))
        for name, each in schema.get("properties", {}).items()
    }


@criterion("Mostra ao modelo a descrição e os parâmetros do catálogo")
def _copies_the_badges(answer: Any) -> None:
    for name, tool in _bridged(answer, Clinic()).items():
        seen, (description, schema) = tool_definition(tool), CATALOG[name]
        if description and description not in seen["description"]:
            raise Mistake(
                f"No catálogo, a descrição de `{name}` é {show(description)}, e o modelo leria "
                f"{show(seen['description'])}.",
                evidence=False,
            )
        if (fields := _fields(seen["parameters"])) != _fields(schema):
            raise Mistake(
                f"No catálogo, os parâmetros de `{name}` são {show(_fields(schema))}, e o modelo "
                f"veria {show(fields)}.",
                evidence=False,
            )


def _ask(answer: Any, name: str, **arguments: Any) -> tuple[str, str]:
    """What the model would read, and the opening of a sentence about it."""
    clinic, context = Clinic(), f"Quando o modelo pede `{name}` com {show(arguments)}"

    async def as_an_agent_would(tools: dict[str, Any]) -> Any:
        request = {"type": "tool_call", "id": "1", "name": name, "args": dict(arguments)}
        return await tools[name].ainvoke(request)

    with during(context):
        message = _bridged(answer, clinic, as_an_agent_would)
    if len(clinic.ran) != 1:
        unawaited = not clinic.ran and "<coroutine object" in str(message.text)
        raise Mistake(
            f"{context}, o servidor recebeu {len(clinic.ran)} chamadas, em vez de uma.",
            _NOT_AWAITED * unawaited,
        )
    if (ran := clinic.ran[0]) != Call(name, arguments):
        causes = {
            [*CATALOG][-1]: (
                "Essa é a última do catálogo. A função de dentro lê a variável do laço na hora em "
                "que é chamada, quando o laço já acabou."
            ),
            arguments.get("nome"): _ITS_OWN_NAME,
        }
        raise Mistake(
            f"{context}, o servidor recebeu `{ran.name}` com {show(ran.arguments)}.",
            causes.get(ran.name, "") if ran.name != name else "",
        )
    return str(message.text), f"{context} {about_reply(name, arguments['dia'])}"


@criterion("Cada ferramenta chama a sua, e devolve o texto de todos os blocos")
def _forwards(answer: Any) -> None:
    for name, day in [
        ("ver_agenda", "segunda"),
        ("ver_agenda_antiga", "quarta"),
        ("ver_agenda", "sexta"),
        ("ver_agenda", "quinta"),
    ]:
        text, context = _ask(answer, name, dia=day)
        expect(text, "\n".join(reply_to(name, day)[0]), context)


@criterion("Repassa todos os argumentos, até o que se chama `nome`")
def _forwards_any_argument(answer: Any) -> None:
    _ask(answer, "marcar", dia="terça", nome="Davi", minutos=0)  # A zero is false, and a value.


@criterion("Entrega o erro ao modelo, sem derrubar o agente")
def _relays_errors(answer: Any) -> None:
    text, context = _ask(answer, "ver_agenda", dia="domingo")
    expect_error(text, reply_to("ver_agenda", "domingo")[0], context)


EXERCISE = Exercise(
    id="ponte_para_langchain",
    title="A ponte do MCP para o LangChain",
    starter="""
from langchain_core.tools import StructuredTool


async def ponte_para_langchain(sessao): ...
""",
    checks=[
        is_function("sessao"),
        is_async,
        _covers_the_catalog,
        _copies_the_badges,
        _forwards,
        _forwards_any_argument,
        _relays_errors,
    ],
    symptoms={
        **CLIENT_SYMPTOMS,
        r"multiple values for argument 'nome'": _ITS_OWN_NAME,
        r"for StructuredTool\s+description\s+Input should be a valid string": (
            "O catálogo traz `None` no lugar dessa descrição, e a `StructuredTool` exige um texto."
        ),
        r"ToolException": (
            "Uma exceção que sai da ferramenta derruba o agente. Devolva o texto com `return`."
        ),
        r"(?<!call_tool\(\)) got an unexpected keyword argument 'dia'": (
            "Os argumentos chegam pelo nome, um a um. `**argumentos` junta todos num dicionário."
        ),
    },
    hints=[
        "Resolva primeiro para um item: uma função que recebe o item e devolve a `StructuredTool`. "
        "Depois chame-a para cada um de `(await sessao.list_tools()).tools`.",
        "Dentro dela vai o `async def rodar(**argumentos)`, que faz `call_tool` com o nome daquele "
        "item e trata o resultado como no exercício 2.",
        "Um `rodar` escrito direto no laço enxerga sempre o último item. Dentro de outra função, "
        "cada `rodar` fica com o seu.",
    ],
    why="Cada chamada de `converter` tem o seu próprio `item`, e o `rodar` criado ali se lembra "
    "dele. Com `rodar(nome=item.name, ...)`, um argumento do modelo escolheria a ferramenta que "
    "roda, e uma lista de permitidas não valeria nada.",
)
