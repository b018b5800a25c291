"""Any tool, function or definition dict, read into one shape."""

import inspect
import json
from collections.abc import Iterator, Mapping, Set, ValuesView
from dataclasses import dataclass
from typing import Any

from grader.checking.schema import tool_definition
from grader.engine.values import code, is_langchain_tool
from grader.errors import CourseError
from grader.review.validity import schema_fault

# OpenAI, Anthropic and MCP, in that order.
SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")
_ONE_SCHEMA = ("items", "additionalProperties")
_MANY_SCHEMAS = ("anyOf", "oneOf", "allOf", "prefixItems")
_NAMED_SCHEMAS = ("properties", "$defs", "definitions")


@dataclass(frozen=True)
class Definition:
    """With a `schema_fault` to tell, `schema` is empty; otherwise it is valid JSON Schema."""

    name: str
    description: str
    schema: dict[str, Any]
    schema_fault: str | None = None

    @property
    def parameters(self) -> dict[str, dict[str, Any]]:
        return dict(self.schema.get("properties", {}))


def subschemas(schema: dict[str, Any], name: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """The schema and all within it, each with the name of the parameter that it belongs to."""
    yield name, schema
    for key, value in schema.items():
        if key in _NAMED_SCHEMAS:
            for inner_name, inner in value.items():
                yield from subschemas(inner, inner_name)
        elif key in _MANY_SCHEMAS or key in _ONE_SCHEMA:
            for inner in value if key in _MANY_SCHEMAS else [value]:
                yield from subschemas(inner, name)


def _without_booleans(schema: Any) -> dict[str, Any]:
    """JSON Schema allows `true` or `false` wherever a schema goes."""
    if isinstance(schema, bool):
        return {}
    inner: dict[str, Any] = {}
    for key, value in schema.items():
        if key in _NAMED_SCHEMAS:
            inner[key] = {name: _without_booleans(each) for name, each in value.items()}
        elif key in _MANY_SCHEMAS:
            inner[key] = [*map(_without_booleans, value)]
        else:
            inner[key] = _without_booleans(value) if key in _ONE_SCHEMA else value
    return inner


def as_list(given: object) -> list[object] | None:
    """The tools of a collection, or None for what should be a single tool."""
    if type(given).__name__ == "ListToolsResult":  # What an MCP session's list_tools() gives.
        given = vars(given)["tools"]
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
    if isinstance(tool, Definition):
        return tool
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
    if hasattr(tool, "inputSchema") or hasattr(tool, "input_schema"):  # MCP's own `Tool`.
        return _from_dict(vars(tool))
    if callable(tool):
        return _from_langchain(tool)
    raise CourseError(
        f"Recebi um valor do tipo {code(type(tool).__name__)}, que não é uma ferramenta: passe a "
        "própria ferramenta ou função (sem aspas e sem chamá-la) ou o dicionário que a define."
    )


def _from_langchain(tool: Any) -> Definition:
    ready = is_langchain_tool(tool) or inspect.isclass(tool)
    try:
        definition = tool_definition(tool if ready else _as_tool(tool))
    except Exception as error:
        name = getattr(tool, "name", None) or getattr(tool, "__name__", tool)
        raise CourseError(
            f"O LangChain não consegue gerar o esquema de {code(name)} ({code(error)}): use nos "
            "parâmetros tipos que existam em JSON, como `str`, `int`, `float`, `bool` e `list`."
        ) from None
    return _from_dict(definition)


def _as_tool(function: Any) -> object:
    """What `@tool` would make of it, less the `Context` that an MCP server fills in."""
    from langchain_core.tools import StructuredTool

    named = getattr(function, "func", function)  # functools.partial keeps the name there.
    signature = inspect.signature(function, eval_str=True)
    shown = [p for p in signature.parameters.values() if "mcp." not in repr(p.annotation)]

    def stand_in() -> None: ...

    vars(stand_in)["__signature__"] = signature.replace(parameters=shown)
    stand_in.__annotations__ = {p.name: p.annotation for p in shown if p.annotation is not p.empty}
    name = getattr(named, "__name__", type(named).__name__)
    return StructuredTool.from_function(stand_in, None, name, inspect.getdoc(named) or "")


def _from_dict(given: Mapping[Any, Any]) -> Definition:
    inner = given.get("function")
    fields = inner if isinstance(inner, Mapping) else given
    if "name" not in fields and "description" not in fields:
        raise CourseError(
            "Este dicionário não define uma ferramenta: ele precisa das chaves `name`, "
            "`description` e `parameters` (ou `input_schema`, ou `inputSchema`)."
        )
    name, description = _text(fields, "name"), _text(fields, "description")
    schema: Any = next((fields[key] for key in SCHEMA_KEYS if fields.get(key) is not None), {})
    if fault := schema_fault(schema) if schema != {} else _misplaced_schema(fields):
        return Definition(name, description, {}, fault)
    return Definition(name, description, _without_booleans(json.loads(json.dumps(dict(schema)))))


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
