"""What the learner put on the bench: tools, a builder of agents, or a function of the question."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.engine.crash import Crash
from grader.engine.learner_code import reachable
from grader.engine.values import code, is_langchain_tool, kind_of, listed
from grader.errors import CourseError
from grader.views import attempts

_MODEL_PARAMETERS = ("llm", "cerebro")
_EXAMPLES = "`bancada([ferramenta, outra])` ou `bancada(lambda llm: create_agent(llm, [...]))`"


class Unfinished(CourseError):
    """The call to `bancada` is right, and the work is not ready. Shown, never raised at a cell."""


@dataclass(frozen=True)
class Work:
    """One of the first three is set. `left_out` says why some tools of a list are not in it."""

    tools: list[Any] | None = None
    agent: Any = None
    function: Callable[[str], object] | None = None
    left_out: tuple[str, ...] = ()


def prepare(given: Any, model: Callable[[], Any]) -> Work:
    """`model` gives the `llm` or the `cerebro`. Tools need neither until the first question."""
    if any(map(_is_agent, given if isinstance(given, list | tuple) else [given])):
        raise CourseError(
            "Este agente já nasceu ligado a um modelo, e a bancada precisa pôr o dela no lugar. "
            "Passe a receita: `bancada(lambda llm: create_agent(llm, [...]))`."
        )
    if isinstance(given, type):
        raise CourseError(
            "Para experimentar um esquema de saída, use "
            f"`bancada(lambda llm: llm.with_structured_output({given.__name__}))`."
        )
    if given is None or given is ...:
        raise Unfinished(f"A bancada recebeu {kind_of(given)}: falta terminar o que vai nela.")
    if isinstance(given, list | tuple):
        return _tools(given)
    if not (is_langchain_tool(given) or callable(given)):
        raise CourseError(f"A bancada recebeu {kind_of(given)}. Use {_EXAMPLES}.")
    match _parameters(given):
        case None:
            return _tools([given])
        case [_]:
            return _built(given, model())
        case [_, _]:
            return Work(function=functools.partial(given, model()))
    raise CourseError(
        "A função deve receber só o modelo, como em `lambda llm: ...`, ou o modelo e a pergunta, "
        "como em `lambda llm, pergunta: ...`."
    )


def untouched_exercises(given: object) -> list[str]:
    """The exercises that the work uses and that `verificar` last found as they were handed out."""
    used = {id(value) for value in reachable(given)}
    return [
        exercise
        for exercise, (answer, card) in attempts.latest.items()
        if card.status == "pendente" and id(answer) in used and answer not in (None, ...)
    ]


def _parameters(function: Any) -> list[str] | None:
    """The required parameters of a function that takes the model; None for a tool."""
    if is_langchain_tool(function):
        return None
    parameters = inspect.signature(function).parameters.values()
    names = [p.name for p in parameters if p.default is p.empty and p.kind is not p.VAR_KEYWORD]
    name = getattr(function, "__name__", "<lambda>")
    if name == "<lambda>":
        return names
    model = next((each for each in names if each in _MODEL_PARAMETERS), None)
    if model is None:
        return None
    if names in ([model], [model, "pergunta"]):
        return names
    question = [each for each in names if each in ("pergunta", "pedido")][:1]
    raise CourseError(
        f"Diga à bancada como chamar {code(name)}, com os seus valores nos outros argumentos: "
        f"`bancada(lambda {', '.join([model, *question])}: "
        f"{name}({', '.join(names)}){', DESCRICOES' * (model == 'cerebro')})`."
    )


def _built(builder: Callable[[Any], Any], model: object) -> Work:
    if inspect.iscoroutinefunction(builder):
        raise CourseError(
            "Uma função `async` deve receber o modelo e a pergunta: `(llm, pergunta)`."
        )
    try:
        built = builder(model)
    except CourseError as error:
        raise Unfinished(str(error)) from None
    except Exception as error:
        raise Unfinished(str(Crash(error, "Ao montar o agente"))) from None
    if _is_agent(built):
        return Work(agent=built)
    if isinstance(built, list | tuple) or is_langchain_tool(built):
        return _tools(built if isinstance(built, list | tuple) else [built])
    if callable(function := getattr(built, "invoke", built)):
        return Work(function=function)
    raise Unfinished(
        f"Sua função devolveu {kind_of(built)}, e a bancada esperava um agente: termine-a com "
        "`return create_agent(llm, ...)`."
    )


def _is_agent(value: object) -> bool:
    return hasattr(value, "nodes") and hasattr(value, "checkpointer")


def _tools(items: list[Any] | tuple[Any, ...]) -> Work:
    tools, left_out = [], []
    for number, item in enumerate(items, 1):
        try:
            tools.append(_tool(item, number))
        except Unfinished as problem:
            left_out.append(str(problem))
    if left_out and not tools:
        raise Unfinished("\n".join(left_out))
    names = [tool.name for tool in tools]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise Unfinished(f"Há duas ferramentas chamadas {listed(repeated)}: dê um nome a cada uma.")
    return Work(tools=tools, left_out=tuple(left_out))


def _tool(item: Any, number: int) -> Any:
    from langchain_core.tools import tool

    if is_langchain_tool(item):
        return item
    if not inspect.isroutine(item) or item.__name__ == "<lambda>":
        raise Unfinished(
            f"O item {number} da lista é {kind_of(item)}, e a bancada esperava uma ferramenta ou "
            "uma função feita com `def`. Passe o nome dela, sem aspas nem parênteses."
        )
    if not item.__doc__:
        raise Unfinished(
            f"Falta a docstring de {code(item.__name__)}: é por ela que o modelo sabe para que "
            "serve a ferramenta."
        )
    try:
        return tool(item)
    except Exception as error:
        context = f"Ao virar ferramenta a função {code(item.__name__)}"
        raise Unfinished(str(Crash(error, context))) from None
