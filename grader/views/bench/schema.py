"""A JSON Schema as the fields of a form, and what was typed in them as arguments."""

import json
from dataclasses import dataclass
from typing import Any

from grader.model.wire import Json

_KINDS: dict[object, str] = {
    "string": "texto",
    "integer": "número inteiro",
    "number": "número, com ponto: 1.5",
    "boolean": "verdadeiro ou falso",
    "array": 'lista em JSON: ["a", "b"]',
    "object": 'objeto em JSON: {"a": 1}',
}
_LIMITS = {
    "minimum": "no mínimo",
    "maximum": "no máximo",
    "exclusiveMinimum": "maior que",
    "exclusiveMaximum": "menor que",
    "pattern": "no formato",
    "default": "padrão:",
}


@dataclass(frozen=True)
class Field:
    name: str
    summary: str
    description: str
    is_text: bool
    choices: list[Any]

    def value(self, typed: str) -> Any:
        """What does not fit the type goes as text: refusing it is the schema's job."""
        try:
            return typed if self.is_text else json.loads(typed)
        except (ValueError, RecursionError):
            return typed


def fields_of(schema: Json) -> list[Field]:
    properties = (schema.get("properties") or {}).items()
    return [
        _field(name, part, name in schema.get("required", []), schema) for name, part in properties
    ]


def _field(name: str, part: Any, required: bool, root: Json) -> Field:
    part = _resolved(part, root)
    options = [_resolved(each, root) for each in part.get("anyOf") or part.get("oneOf") or [part]]
    options = [option for option in options if option.get("type") != "null"]
    declared = [option.get("type") for option in options]
    kinds = [
        k for each in declared for k in (each if isinstance(each, list) else [each]) if k != "null"
    ]
    only = options[0] | part if len(options) == 1 else part
    choices = only.get("enum") or ([True, False] if kinds == ["boolean"] else [])
    kind = " ou ".join(_KINDS.get(kind, "qualquer valor") for kind in kinds)
    limits = [f"{words} {as_json(only[key])}" for key, words in _LIMITS.items() if key in only]
    summary = ["obrigatório" if required else "opcional", "" if choices else kind, *limits]
    description = str(only.get("description", ""))
    return Field(name, " · ".join(filter(None, summary)), description, kinds == ["string"], choices)


def _resolved(part: Any, root: Json) -> Json:
    if not isinstance(part, dict):
        return {}
    target: Json = root.get("$defs", {}).get(part.get("$ref", "").removeprefix("#/$defs/"), {})
    return target | part


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
