"""The slips that make a hand-written parameter schema unusable.

Importing `jsonschema` takes several times as long as a review may, and it explains in English.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from grader.engine.values import code, listed

_TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"]
_SHAPES: dict[str, tuple[Any, str]] = {
    "properties": (Mapping, "um dicionário"),
    "description": (str | None, "um texto"),
    **dict.fromkeys(["required", "enum", "anyOf", "oneOf", "allOf"], (list | tuple, "uma lista")),
}
_DEEPEST = 40


def schema_fault(schema: object) -> str | None:
    """The first fault and its remedy, as the end of a sentence."""
    if not isinstance(schema, Mapping) or schema.get("type", "object") != "object":
        return 'ele precisa ser um dicionário com `"type": "object"` e `properties`'
    if "properties" not in schema and (loose := _loose_parameters(schema)):
        return f"{listed(loose)} ficou de fora. Cada parâmetro vai dentro de `properties`"
    if fault := next(_faults(schema, "no esquema", 0), None):
        return fault
    required = map(str, schema.get("required", []))
    if unknown := [name for name in required if name not in schema.get("properties", {})]:
        return f"`required` cita {listed(unknown)}, que não está em `properties`. Iguale os nomes"
    return None


def _loose_parameters(schema: Mapping[Any, Any]) -> list[str]:
    keywords = ("type", "title", "description", "required", "additionalProperties", "definitions")
    return [
        str(key)
        for key in schema
        if key not in keywords and not str(key).startswith("$") and not str(key).endswith("Of")
    ]


def _faults(schema: object, where: str, depth: int) -> Iterator[str]:
    if depth > _DEEPEST:
        yield f"ele tem mais de {_DEEPEST} níveis ou contém a si mesmo. Use parâmetros mais simples"
    elif isinstance(schema, Mapping):
        yield from _own_faults(schema, where)
        for name, inner in schema.get("properties", {}).items():
            if inner is not True:  # JSON Schema's way to say "anything".
                yield from _faults(inner, f"em {code(name)}", depth + 1)
        if isinstance(schema.get("items"), Mapping):
            yield from _faults(schema["items"], where, depth + 1)
        for key in ("anyOf", "oneOf", "allOf"):
            for branch in schema.get(key, []):
                yield from _faults(branch, where, depth + 1)
    else:
        yield f'{where}, é preciso um dicionário, como `{{"type": "string"}}`'


def _own_faults(schema: Mapping[Any, Any], where: str) -> Iterator[str]:
    for key, (shape, shape_name) in _SHAPES.items():
        if key in schema and not isinstance(schema[key], shape):
            yield f"{where}, `{key}` precisa ser {shape_name}"
    declared = schema.get("type", [])
    for kind in declared if isinstance(declared, list) else [declared]:
        if kind not in _TYPES:
            yield f"{code(kind)}, {where}, não é um tipo do JSON. Há {listed(_TYPES, 7)}"
