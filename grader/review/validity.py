"""Whether a parameter schema is JSON Schema, and what to mend if it is not."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from grader.engine.values import code, listed, show
from grader.iri_grammar import defer_iri_grammar

_TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"]
_SHAPES = {"array": "uma lista", "string": "um texto", "number": "um número"}
_NOT_JSON = "há um valor que não existe em JSON. Use textos, números, listas e dicionários"


def schema_fault(schema: object) -> str | None:
    """The first fault and its remedy, as the end of a sentence."""
    # Imported here because lessons import this package for its words.
    defer_iri_grammar()
    from jsonschema import Draft202012Validator as Validator

    if not isinstance(schema, Mapping) or schema.get("type", "object") != "object":
        return 'ele precisa ser um dicionário com `"type": "object"` e `properties`'
    strangers: list[object] = []
    try:
        text = json.dumps(dict(schema), default=lambda value: _kept(value, strangers))
        plain = json.loads(text, parse_constant=strangers.append)  # NaN and Infinity.
        # Not `check_schema`, which would hold a `pattern` to Python's own regular expressions.
        error = next(Validator(Validator.META_SCHEMA).iter_errors(plain), None)
    except (ValueError, RecursionError):
        return "ele tem níveis demais ou contém a si mesmo. Use parâmetros mais simples"
    except TypeError:
        return _NOT_JSON
    if error and list(error.path)[-1:] == ["type"] and error.validator == "anyOf":
        kind = code(error.instance)
        return f"{kind}, em {_place(error)}, não é um tipo do JSON. Há {listed(_TYPES)}"
    if strangers:
        return _NOT_JSON
    if error:
        return _explained(error)
    if "properties" not in schema and (loose := _loose(schema, Validator.VALIDATORS)):
        return f"{listed(loose)} ficou de fora. Cada parâmetro vai dentro de `properties`"
    required = schema.get("required", [])
    if unknown := [name for name in required if name not in schema.get("properties", {})]:
        return f"`required` cita {listed(unknown)}, que não está em `properties`. Iguale os nomes"
    return None


def _kept(value: object, strangers: list[object]) -> str:
    strangers.append(value)
    return repr(value)


def _place(error: Any) -> str:
    return show(".".join(map(str, error.path)))


def _explained(error: Any) -> str:
    refusal = f"{_place(error)} não aceita o valor {show(error.instance)}"
    if error.validator != "type":
        return f"{refusal}. O validador de JSON Schema diz: {code(error.message)}"
    expected = str(error.validator_value)
    if "object" in expected:
        return f'{refusal}: precisa ser um dicionário, como `{{"type": "string"}}`'
    return f"{refusal}: precisa ser {_SHAPES.get(expected, f'do tipo `{expected}`')}"


def _loose(schema: Mapping[str, object], rules: Iterable[str]) -> list[str]:
    keywords = {*rules, "$defs", "definitions", "title", "description"}
    return [
        key
        for key, value in schema.items()
        if key not in keywords and (isinstance(value, Mapping) or value in _TYPES)
    ]
