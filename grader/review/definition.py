"""Any tool, function or definition dict, read into one shape."""

import inspect
from collections.abc import Mapping, Set, ValuesView
from dataclasses import dataclass
from typing import Any

from grader.checking.schema import tool_definition
from grader.engine.values import code, is_langchain_tool
from grader.errors import CourseError
from grader.review.signature import signature_parameters
from grader.review.validity import schema_fault

# OpenAI, Anthropic and MCP, in that order.
_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")
_MCP_FIELDS = ("name", "description", "inputSchema")


@dataclass(frozen=True)
class Definition:
    """With a `schema_fault` to tell, `parameters` is empty; otherwise it is well formed."""

    name: str
    description: str
    parameters: Mapping[str, Mapping[str, Any]]
    schema_fault: str | None = None


def as_list(given: object) -> list[object] | None:
    """The tools of a collection, or None for what should be a single tool."""
    if isinstance(given, Mapping):
        if isinstance(given.get("tools"), list):  # A request's body, or MCP's tools/list reply.
            return list(given["tools"])
        by_name = given and all(callable(v) or is_langchain_tool(v) for v in given.values())
        return list(given.values()) if by_name else None
    return list(given) if isinstance(given, list | tuple | Set | ValuesView) else None


def read_all(tools: list[object]) -> list[Definition]:
    if not tools:
        raise CourseError("A lista está vazia: passe pelo menos uma ferramenta para revisar.")
    definitions = []
    for position, tool in enumerate(tools, 1):
        try:
            definitions.append(read(tool))
        except CourseError as error:
            raise CourseError(f"Item {position} da lista: {error}") from None
    return definitions


def read(tool: object) -> Definition:
    if is_langchain_tool(tool):
        return _from_langchain(tool)
    if isinstance(tool, Mapping):
        return _from_dict(tool)
    if inspect.isclass(tool):
        if hasattr(tool, "model_json_schema") and not hasattr(tool, "invoke"):
            return _from_langchain(tool)  # bind_tools takes a Pydantic model as a tool.
        raise CourseError(
            f"{code(tool.__name__)} é uma classe: passe uma ferramenta feita com ela, como "
            f"{code(tool.__name__ + '()')}."
        )
    if hasattr(tool, "inputSchema"):  # What an MCP session's list_tools() gives.
        return _from_dict({key: getattr(tool, key, None) for key in _MCP_FIELDS})
    if callable(tool):
        return _from_function(tool)
    raise CourseError(
        f"Recebi um valor do tipo {code(type(tool).__name__)}, que não é uma ferramenta: passe a "
        "própria ferramenta ou função (sem aspas e sem chamá-la) ou o dicionário que a define."
    )


def _from_langchain(tool: Any) -> Definition:
    try:
        return _from_dict(tool_definition(tool))
    except Exception as error:
        raise CourseError(
            f"O LangChain não consegue gerar o esquema de {code(getattr(tool, 'name', tool))} "
            f"({code(error)}): use nos parâmetros tipos que existam em JSON, como `str`, `int`, "
            "`float`, `bool` e `list`."
        ) from None


def _from_function(function: Any) -> Definition:
    named = getattr(function, "func", function)  # functools.partial keeps the name there.
    name = getattr(named, "__name__", type(named).__name__)
    return Definition(str(name), inspect.getdoc(named) or "", signature_parameters(function))


def _from_dict(given: Mapping[Any, Any]) -> Definition:
    inner = given.get("function")
    fields = inner if isinstance(inner, Mapping) else given
    if "name" not in fields and "description" not in fields:
        raise CourseError(
            "Este dicionário não define uma ferramenta: ele precisa das chaves `name`, "
            "`description` e `parameters` (ou `input_schema`, ou `inputSchema`)."
        )
    name, description = _text(fields, "name"), _text(fields, "description")
    schema: Any = next((fields[key] for key in _SCHEMA_KEYS if fields.get(key) is not None), {})
    if fault := schema_fault(schema) if schema != {} else _misplaced_schema(fields):
        return Definition(name, description, {}, fault)
    parameters: dict[str, Mapping[str, Any]] = {
        str(key): {} if value is True else value
        for key, value in schema.get("properties", {}).items()
    }
    return Definition(name, description, parameters)


def _misplaced_schema(fields: Mapping[Any, Any]) -> str | None:
    for key, value in fields.items():
        holds_schema = isinstance(value, Mapping) and "properties" in value
        if key == "properties" or (holds_schema and "output" not in str(key)):
            return (
                f"ele está em {code(key)}, onde ninguém o procura. Ponha-o em `parameters` "
                "(OpenAI), `input_schema` (Anthropic) ou `inputSchema` (MCP)"
            )
    return None


def _text(fields: Mapping[Any, Any], key: str) -> str:
    value = fields.get(key)
    if value is None or isinstance(value, str):
        return value or ""
    raise CourseError(
        f"`{key}` precisa ser um texto entre aspas, e veio {code(type(value).__name__)}: confira "
        "esse campo da definição."
    )
