"""Findings about parameters: can the model tell what to put in each?"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from grader.checking.review.definition import Definition
from grader.checking.review.finding import Finding, Topic, listed
from grader.checking.review.vocabulary import Kind, meanings, terms
from grader.checking.review.words import words
from grader.checking.schema import allowed_values, json_types

_CHOICE = re.compile(
    r"(?:^| )(?:operation|operacao|op|unit|units|unidade|mode|modo|status|type|tipo|kind|action"
    r"|acao|format|formato)$|^(?:unidade|tipo|modo) "
)
_DATE = re.compile(r"(?:^| )(?:date|datetime)$|^data (?:de |inic|fi|nasc|venc)")
_SHOWS_VALUES = re.compile(
    r"\w['\"`]?(?:, | ou | or | ?[|/] ?)['\"`]?\w|['\"`]\w+['\"`]|\bex\b|e\.g"
)
SHOWS_FORMAT = re.compile(r"\d|format|aaaa|yyyy|\biso\b|d[ií]git|exempl|example|\bex\b|e\.g", re.I)


@dataclass(frozen=True)
class Parameter:
    """`text` is its own description and, when that speaks of it, the tool's."""

    name: str
    schema: Mapping[str, Any]
    text: str
    is_mentioned: bool


def _parameters_of(tool: Definition) -> list[Parameter]:
    said = terms(tool.description)
    spoken = {term.meaning for term in said}
    found = []
    for name, schema in tool.parameters.items():
        parts = terms(name)
        telling = meanings(parts, Kind.SUBJECT) or {term.meaning for term in parts}
        # "a" and "e" occur in any sentence, so a one-letter name needs more than that.
        mentioned = _names_letter(tool, name) if len(name) == 1 else bool(telling & spoken)
        text = f"{schema.get('description') or ''}\n{tool.description if mentioned else ''}"
        found.append(Parameter(name, schema, text, mentioned))
    return found


def _names_letter(tool: Definition, letter: str) -> bool:
    marked = re.search(rf"(?<!\w){re.escape(letter)}(?:`|:| \()", tool.description)
    return bool(marked) or (
        len(tool.parameters) > 1 and set(tool.parameters) <= set(words(tool.description))
    )


def _is_variadic(parameter: Parameter) -> bool:
    return parameter.name.startswith("*") or parameter.name in ("v__args", "kwargs", "__arg1")


def _is_closed(parameter: Parameter) -> bool:
    return bool(allowed_values(parameter.schema)) or "$ref" in str(parameter.schema)


def _is_untyped(parameter: Parameter) -> bool:
    return not (json_types(parameter.schema) or _is_closed(parameter))


def _is_free_text(parameter: Parameter, name_pattern: re.Pattern[str]) -> bool:
    named_so = name_pattern.search(" ".join(words(parameter.name)))
    return (
        bool(named_so) and json_types(parameter.schema) == {"string"} and not _is_closed(parameter)
    )


def _hides_choices(parameter: Parameter) -> bool:
    return _is_free_text(parameter, _CHOICE) and not _SHOWS_VALUES.search(parameter.text)


def _hides_date_format(parameter: Parameter) -> bool:
    return _is_free_text(parameter, _DATE) and not SHOWS_FORMAT.search(parameter.text)


def _is_unexplained(parameter: Parameter) -> bool:
    own = set(words(parameter.schema.get("description") or "")) - set(words(parameter.name))
    described = meanings(terms(" ".join(own)), Kind.SUBJECT, Kind.ACTION, Kind.FILLER)
    return not (described or parameter.is_mentioned or _is_closed(parameter))


# In order of gravity: a parameter is reported under the first rule that it breaks.
_RULES: list[tuple[Callable[[Parameter], bool], float, str]] = [
    (
        _is_variadic,
        0.2,
        "Com {}, o modelo não sabe que argumentos enviar. Declare cada parâmetro com nome e tipo, "
        "numa função decorada com `@tool`.",
    ),
    (
        _is_untyped,
        0.2,
        "Falta o tipo de {}: o modelo pode mandar texto onde você espera um número, e nada o "
        "confere. Anote o tipo (`quantidade: int`) ou, no esquema, preencha `type`.",
    ),
    (
        _hides_choices,
        0.15,
        "Não achei os valores aceitos em {}, e o modelo vai inventá-los. Se são poucos, liste-os "
        "com `Literal` (no esquema, `enum`) ou na descrição.",
    ),
    (
        _hides_date_format,
        0.15,
        "Não achei o formato da data em {}: o modelo pode mandar `03/04/2027` ou `2027-04-03`. "
        "Escreva o formato na descrição, como `AAAA-MM-DD`.",
    ),
    (
        _is_unexplained,
        0.1,
        "Não achei explicação para {}, e o modelo terá de adivinhar pelo nome. Diga o que vai ali, "
        "com unidade ou exemplo, na descrição ou em `Field(description=...)` (no esquema, "
        "`description`).",
    ),
]


def parameter_findings(tool: Definition) -> list[Finding]:
    if tool.schema_fault:
        message = (
            f"O esquema dos parâmetros não chega ao modelo como você quer: {tool.schema_fault}."
        )
        return [Finding(Topic.PARAMETERS, message, cost=0.3, ceiling=0.4)]
    found = []
    remaining = _parameters_of(tool)
    for breaks, cost, message in _RULES:
        if names := [parameter.name for parameter in remaining if breaks(parameter)]:
            found.append(Finding(Topic.PARAMETERS, message.format(listed(names)), cost))
            reported = set(names)
            remaining = [parameter for parameter in remaining if parameter.name not in reported]
    return found
