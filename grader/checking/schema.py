"""A tool's definition, as the model sees it."""

from collections.abc import Mapping
from typing import Any

JSON_TYPES: dict[type, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
    type(None): "null",
}


def tool_definition(tool: Any) -> dict[str, Any]:
    """The `name`, `description` and `parameters` that `bind_tools` sends."""
    from langchain_core.utils.function_calling import convert_to_openai_tool

    sent = convert_to_openai_tool(tool)["function"]
    return {"description": "", **sent, "parameters": {"properties": {}, **sent["parameters"]}}


def alternatives(schema: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """The schema of a parameter and those of its branches: `int | None` has two."""
    branches = [branch for key in ("anyOf", "oneOf", "allOf") for branch in schema.get(key, [])]
    return [schema, *(inner for branch in branches for inner in alternatives(branch))]


def allowed_values(schema: Mapping[str, Any]) -> list[Any]:
    return [
        value
        for branch in alternatives(schema)
        for value in ([branch["const"]] if "const" in branch else branch.get("enum", []))
    ]


def json_types(schema: Mapping[str, Any]) -> set[str]:
    """Empty for a parameter with no type."""
    types = {JSON_TYPES.get(type(value), "object") for value in allowed_values(schema)}
    for branch in alternatives(schema):
        declared = branch.get("type", [])
        types.update([declared] if isinstance(declared, str) else declared)
    return types - {"null"}
