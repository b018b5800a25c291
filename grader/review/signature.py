"""The parameter schema of a plain function, read without calling it or importing LangChain."""

import inspect
import typing
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import Annotated, Any, Literal

from grader.checking.schema import JSON_TYPES

# Filled in by LangChain or by MCP, never shown to the model.
_INJECTED = ("Injected", "ToolRuntime", "RunnableConfig", "CallbackManager", "server.Context")
_BOUNDS = {
    "ge": "minimum",
    "le": "maximum",
    "gt": "exclusiveMinimum",
    "lt": "exclusiveMaximum",
    "pattern": "pattern",
}


def signature_parameters(function: Callable[..., object]) -> dict[str, dict[str, Any]]:
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):  # Some built-ins have no signature.
        return {}
    hints = {}
    with suppress(Exception):  # A postponed annotation may name something that does not exist.
        hints = typing.get_type_hints(function, include_extras=True)
    properties: dict[str, dict[str, Any]] = {}
    for name, parameter in parameters.items():
        hint = hints.get(name, parameter.annotation)
        if name in ("self", "cls") or any(mark in repr(hint) for mark in _INJECTED):
            continue
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            properties[str(parameter).partition(":")[0]] = {}  # Keeps the stars.
        else:
            properties[name] = _of_hint(hint) | _of_default(parameter.default)
    return properties


def _of_hint(hint: Any) -> dict[str, Any]:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint is inspect.Parameter.empty or hint is Any:
        return {}
    if origin is Annotated:
        schema = _of_hint(arguments[0])
        for note in arguments[1:]:
            schema |= {"description": note} if isinstance(note, str) else _of_field(note)
        return schema
    if origin is Literal:
        return {"enum": list(arguments)}
    if isinstance(hint, type) and issubclass(hint, Enum):
        return {"enum": [member.value for member in hint]}
    if type(None) in arguments and len(arguments) == 2:
        return _of_hint(next((a for a in arguments if a is not type(None)), Any))
    return {"type": JSON_TYPES.get(hint, "object") if type(hint) is type else "object"}


def _of_default(default: object) -> dict[str, Any]:
    if isinstance(default, str | int | float):
        return {"default": default}
    if type(default).__name__ == "FieldInfo":
        return _of_field(default)
    return {}


def _of_field(field: object) -> dict[str, Any]:
    """The description, default and bounds of a Pydantic `Field`."""
    schema = {
        keyword: value
        for rule in getattr(field, "metadata", [field])
        for attribute, keyword in _BOUNDS.items()
        if (value := getattr(rule, attribute, None)) is not None
    }
    if description := getattr(field, "description", None):
        schema["description"] = description
    return schema | _of_default(getattr(field, "default", None))
