"""Any tool, function or definition dict, read into one shape."""

import inspect
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from grader.checking.review.finding import code
from grader.checking.review.signature import signature_schema
from grader.errors import CourseError

# OpenAI, Anthropic and MCP, in that order.
SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")


@dataclass(frozen=True)
class Definition:
    """`schema` is as it was given, so it may be anything."""

    name: str
    description: str
    schema: object
    stray_keys: tuple[str, ...] = ()


def read_all(given: object) -> list[Definition]:
    """The tools of a list or other collection."""
    tools = given.values() if isinstance(given, Mapping) else given
    assert isinstance(tools, Iterable)
    definitions = []
    for position, tool in enumerate(tools, 1):
        try:
            definitions.append(read(tool))
        except CourseError as error:
            raise CourseError(f"Item {position} da lista: {error}") from None
    if not definitions:
        raise CourseError("A lista está vazia: passe pelo menos uma ferramenta para revisar.")
    return definitions


def is_collection(given: object) -> bool:
    """A list of tools, or a dict from names to functions such as a hand-written loop keeps."""
    if isinstance(given, Mapping):
        return bool(given) and all(callable(v) or _is_langchain_tool(v) for v in given.values())
    return isinstance(given, list | tuple | set | frozenset | type({}.values()))


def read(tool: object) -> Definition:
    if _is_langchain_tool(tool):
        return _from_langchain(tool)
    if isinstance(tool, Mapping):
        return _from_dict(tool)
    if inspect.isclass(tool):
        raise CourseError(
            f"{code(tool.__name__)} é uma classe: passe uma ferramenta feita com ela, como "
            f"{code(tool.__name__ + '()')}."
        )
    if hasattr(tool, "inputSchema"):  # What an MCP session's list_tools() gives.
        return _from_dict(vars(tool))
    if callable(tool):
        return _from_function(tool)
    raise CourseError(
        f"Recebi um valor do tipo {code(type(tool).__name__)}, que não é uma ferramenta: passe a "
        "própria ferramenta ou função (sem aspas e sem chamá-la) ou o dicionário que a define."
    )


def _is_langchain_tool(tool: object) -> bool:
    # Whoever holds such a tool has imported LangChain; nobody else should wait for that.
    tools = sys.modules.get("langchain_core.tools.base")
    return tools is not None and isinstance(tool, tools.BaseTool)


def _from_langchain(tool: Any) -> Definition:
    from langchain_core.utils.function_calling import convert_to_openai_tool

    try:
        return _from_dict(convert_to_openai_tool(tool))
    except Exception as error:
        raise CourseError(
            f"O LangChain não consegue gerar o esquema de {code(tool.name)} "
            f"({code(error)}): use nos parâmetros tipos que existam em JSON, como `str`, `int`, "
            "`float`, `bool` e `list`."
        ) from None


def _from_function(function: Any) -> Definition:
    named = getattr(function, "func", function)  # functools.partial keeps the name there.
    name = getattr(named, "__name__", type(named).__name__)
    return Definition(name, inspect.getdoc(named) or "", signature_schema(function))


def _from_dict(given: Mapping[Any, Any]) -> Definition:
    inner = given.get("function")
    fields = inner if isinstance(inner, Mapping) else given
    if "name" not in fields and "description" not in fields:
        raise CourseError(
            "Este dicionário não define uma ferramenta: ele precisa das chaves `name`, "
            "`description` e `parameters` (ou `input_schema`, ou `inputSchema`)."
        )
    key = next((key for key in SCHEMA_KEYS if fields.get(key) is not None), None)
    stray = [str(k) for k, v in fields.items() if k == "properties" or _is_input_schema(k, v)]
    return Definition(
        name=_text(fields, "name"),
        description=_text(fields, "description"),
        schema=fields[key] if key else {},
        stray_keys=() if key else tuple(stray),
    )


def _is_input_schema(key: object, value: object) -> bool:
    return isinstance(value, Mapping) and "properties" in value and "output" not in str(key)


def _text(fields: Mapping[Any, Any], key: str) -> str:
    value = fields.get(key)
    if value is None or isinstance(value, str):
        return value or ""
    raise CourseError(
        f"`{key}` precisa ser um texto entre aspas, e veio {code(type(value).__name__)}: confira "
        "esse campo da definição."
    )
