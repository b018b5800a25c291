"""Checks of what kind of thing an answer is: a tool or a function, and with which parameters."""

import builtins
import inspect
from typing import Any

from grader.checking.calls import call
from grader.checking.schema import JSON_TYPES, json_types, tool_definition
from grader.engine.crash import during
from grader.engine.exercise import Check, Mistake, criterion
from grader.engine.learner_code import names_used, reachable
from grader.engine.values import is_langchain_tool, kind_of, listed

_ANOTHER_VALUE = (
    "Ou o nome foi para `verificar` com aspas ou parênteses, ou outra linha guardou esse valor "
    "nele."
)


def _mistake(seen: str, cause: str) -> Mistake:
    """These checks only read the answer, so no line of it is evidence."""
    return Mistake(seen, cause, evidence=False)


def definition_of(tool: Any) -> dict[str, Any]:
    """The tool's definition, or the reason why the model cannot be given one."""
    if not is_langchain_tool(tool):
        raise _not_a_tool(tool)
    demand = "O tipo de cada parâmetro precisa caber em JSON, como `str`, `int` e `float`."
    with during("Ao gerar o esquema da ferramenta", demand):
        definition: dict[str, Any] = call(tool_definition, tool)
    return definition


def _not_a_tool(answer: object) -> Mistake:
    if inspect.isclass(answer):
        return _mistake(
            "Recebi uma classe, e não uma ferramenta.",
            f"Se ela herda de `BaseTool`, crie uma instância: `{answer.__name__}()`.",
        )
    if callable(answer):
        return _mistake(
            "Recebi uma função comum, e não uma ferramenta: ela não tem esquema para o modelo ler.",
            "Escreva `@tool` na linha acima do `def` e rode a célula de novo.",
        )
    return _mistake(f"Esperava uma ferramenta e recebi {kind_of(answer)}.", _ANOTHER_VALUE)


def is_tool(name: str, /, **parameters: type) -> list[Check]:
    """A prerequisite (a tool of this name and parameters), and a criterion (types, description)."""

    @criterion(f"É uma ferramenta chamada `{name}`, com os parâmetros pedidos", required=True)
    def shape(tool: Any) -> None:
        definition = definition_of(tool)
        if definition["name"] != name:
            raise _mistake(
                f"O modelo veria o nome `{definition['name']}`, e o enunciado pede `{name}`.",
                "O nome da ferramenta vem do `def`, a não ser que você dê outro.",
            )
        schema = definition["parameters"]
        if missing := [each for each in parameters if each not in schema["properties"]]:
            raise _mistake(
                f"Não achei {listed(missing)} entre os parâmetros da ferramenta. "
                f"Ela tem: {listed(schema['properties'])}.",
                "O modelo passa os argumentos pelo nome: use os nomes do enunciado.",
            )
        if extra := [each for each in schema.get("required", []) if each not in parameters]:
            raise _mistake(
                f"A ferramenta exige {listed(extra)}, que o enunciado não prevê.",
                "Um parâmetro a mais só pode ficar se tiver valor padrão.",
            )

    @criterion("Tem descrição e os tipos pedidos", passive=True)
    def described_and_typed(tool: Any) -> None:
        definition = definition_of(tool)
        for parameter, kind in parameters.items():
            found = json_types(definition["parameters"]["properties"][parameter])
            mend = f"{_where_to_annotate(tool)}: `{parameter}: {kind.__name__}`."
            if not found:
                raise _mistake(
                    f"`{parameter}` está sem tipo: o modelo não sabe o que mandar.", mend
                )
            if JSON_TYPES[kind] not in found:
                raise _mistake(
                    f"No esquema, o tipo de `{parameter}` é {listed(sorted(found))}, "
                    f"e deveria ser `{JSON_TYPES[kind]}`.",
                    mend,
                )
        if not definition["description"].strip():
            raise _mistake("A ferramenta está sem descrição.", "Diga na docstring o que ela faz.")

    return [shape, described_and_typed]


def _where_to_annotate(tool: Any) -> str:
    """Beside an `args_schema` of the learner's, the annotations on the `def` count for nothing."""
    schema = tool.args_schema
    is_own = inspect.isclass(schema) and not schema.__module__.startswith(("langchain", "pydantic"))
    return f"A anotação que conta fica na classe `{schema.__name__}`" if is_own else "Anote assim"


def is_function(*parameters: str) -> Check:
    """A prerequisite: something that can be called with these arguments, in this order."""
    signature = ", ".join(parameters)

    @criterion(f"É uma função que recebe `({signature})`", required=True)
    def check(answer: Any) -> None:
        if is_langchain_tool(answer):
            raise _mistake("Aqui o enunciado pede uma função comum.", "Tire o `@tool`.")
        if not callable(answer):
            raise _mistake(f"Esperava uma função e recebi {kind_of(answer)}.", _ANOTHER_VALUE)
        try:
            # A decorator may fill in some of the parameters of the function that it wraps.
            inspect.signature(answer, follow_wrapped=False).bind(*parameters)
        except ValueError:
            pass  # What is written in C may not tell its parameters, and the criteria will try it.
        except TypeError:
            raise _mistake(
                f"Não consigo chamar sua função com os argumentos `({signature})`.",
                "Deixe a linha do `def` com os parâmetros do enunciado.",
            ) from None

    return check


@criterion("Não usa `eval` nem `exec`", required=True)
def no_eval(answer: Any) -> None:
    values, names = reachable(answer), names_used(answer)
    via_module = bool(names & {"builtins", "__builtins__"}) or any(v is builtins for v in values)
    for name in ("eval", "exec"):
        if (via_module and name in names) or any(v is getattr(builtins, name) for v in values):
            raise _mistake(
                f"Seu código usa `{name}`, que executa qualquer texto que o modelo mandar.",
                "Trate esse texto como dado: compare-o com `if`, ou, se é JSON, use `json.loads`.",
            )
