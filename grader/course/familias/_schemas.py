"""Checks of what a schema tells the model, be it a tool's or a definition written by hand.

A schema is judged by the values that it admits, so any way of writing a limit will do.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.checking import (
    Check,
    Mistake,
    alternatives,
    definition_of,
    is_langchain_tool,
    kind_of,
    listed,
    show,
)


def _mistake(seen: str) -> Mistake:
    return Mistake(seen, evidence=False)


def is_definition(name: str, parameters: Sequence[str], style: str) -> Check:
    """A prerequisite. `style` is "OpenAI" or "Anthropic"."""

    def part(whole: Any, key: str, kind: type, where: str) -> Any:
        if key not in whole:
            raise _mistake(f"Não achei `{key}` {where}. As chaves ali são: {listed(whole)}.")
        if not isinstance(whole[key], kind):
            raise _mistake(f"`{key}` precisa ser {kind_of(kind())}, e veio {kind_of(whole[key])}.")
        return whole[key]

    def run(answer: Any) -> None:
        from grader.review.validity import schema_fault

        if not isinstance(answer, dict):
            raise _mistake(f"Esperava um dicionário, só com a definição, e veio {kind_of(answer)}.")
        where, schema_key = "no dicionário de fora", "input_schema"
        if style == "OpenAI":
            if (kind := part(answer, "type", str, where)) != "function":
                raise _mistake(f'O `type` de fora precisa ser `"function"`, e veio {show(kind)}.')
            answer = part(answer, "function", dict, where)
            where, schema_key = "dentro de `function`", "parameters"
        if (found := part(answer, "name", str, where)) != name:
            raise _mistake(f"O modelo veria o nome {show(found)}, e o enunciado pede `{name}`.")
        part(answer, "description", str, where)
        schema = part(answer, schema_key, dict, where)
        if fault := schema_fault(schema):
            raise _mistake(f"`{schema_key}` tem um defeito: {fault}.")
        part(schema, "type", str, f"dentro de `{schema_key}`")
        properties = part(schema, "properties", dict, f"dentro de `{schema_key}`")
        if set(properties) != set(parameters):
            raise _mistake(
                f"Em `properties`, esperava {listed(parameters)} e achei {listed(properties)}."
            )
        for each in parameters:
            part(properties, each, dict, "em `properties`")

    return Check(f"É uma definição no formato da {style}, com os nomes pedidos", run, required=True)


def _definition(answer: Any) -> tuple[str, Mapping[str, Any]]:
    """The description and the schema."""
    if is_langchain_tool(answer):
        answer = definition_of(answer)
    elif "input_schema" in answer:
        return answer["description"], answer["input_schema"]
    inner = answer.get("function", answer)
    return inner["description"], inner["parameters"]


def admits(
    label: str, name: str, good: Sequence[object], bad: Sequence[object], passive: bool = False
) -> Check:
    def run(answer: Any) -> None:
        from jsonschema import Draft202012Validator

        schema = _definition(answer)[1]
        own = schema["properties"][name]
        validator = Draft202012Validator(schema).evolve(schema=own)
        shown = show({key: value for key, value in own.items() if key != "description"})
        if not any({"type", "$ref"} & set(each) for each in alternatives(own)):
            raise _mistake(f"O esquema de `{name}` é {shown}, e não tem `type`.")
        for values, allowed, verdict in [
            (good, True, "recusa {}, que o enunciado permite"),
            (bad, False, "deixa passar {}, que o enunciado não permite"),
        ]:
            for value in values:
                if validator.is_valid(value) != allowed:
                    raise _mistake(
                        f"O esquema de `{name}`, {shown}, {verdict.format(show(value))}."
                    )

    return Check(label, run, passive=passive)


def requires(
    label: str, required: Sequence[str], defaults: Mapping[str, object], passive: bool = False
) -> Check:
    def run(answer: Any) -> None:
        schema = _definition(answer)[1]
        if set(found := schema.get("required", [])) != set(required):
            raise _mistake(
                f"Obrigatórios no seu esquema: {listed(found)}. No enunciado: {listed(required)}."
            )
        for name, default in defaults.items():
            if "default" not in (own := schema["properties"][name]):
                raise _mistake(
                    f"O esquema de `{name}` não tem `default`; esperava {show(default)}."
                )
            given = own["default"]
            if given != default or isinstance(given, bool) != isinstance(default, bool):
                raise _mistake(
                    f"O padrão de `{name}` é {show(given)}, e o enunciado pede {show(default)}."
                )

    return Check(label, run, passive=passive)


def describes(label: str, *names: str) -> Check:
    def run(answer: Any) -> None:
        description, schema = _definition(answer)
        if not description.strip():
            raise _mistake("A descrição da ferramenta está vazia.")
        for name in names:
            branches = alternatives(schema["properties"][name])
            if not any(each.get("description", "").strip() for each in branches):
                raise _mistake(f"No esquema, `{name}` não tem uma descrição só dele.")

    return Check(label, run, passive=True)
