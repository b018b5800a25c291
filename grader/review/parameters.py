"""Findings about parameters: can the model tell what to put in each?"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from grader.checking.schema import allowed_values, json_types
from grader.engine.values import listed
from grader.review.definition import Definition
from grader.review.finding import Finding, Topic
from grader.review.vocabulary import Kind, meanings, terms
from grader.review.words import own_words, words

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
class _Parameter:
    """`note` is its own description; `is_mentioned`, whether the tool's speaks of it."""

    name: str
    schema: Mapping[str, Any]
    note: str
    tool_description: str
    is_mentioned: bool


def _parameters_of(tool: Definition) -> list[_Parameter]:
    spoken = {term.meaning for term in terms(tool.description)}
    return [
        _Parameter(
            name,
            schema,
            schema.get("description") or "",
            tool.description,
            _is_mentioned(name, tool, spoken),
        )
        for name, schema in tool.parameters.items()
    ]


def _is_mentioned(name: str, tool: Definition, spoken: set[str]) -> bool:
    if len(name) > 1:
        parts = terms(name)
        return bool(spoken & (meanings(parts, Kind.SUBJECT) or {term.meaning for term in parts}))
    if re.search(rf"(?<!\w){re.escape(name)}(?:`|:| \()", tool.description):
        return True
    # A bare "a" occurs in any sentence: it takes "a e b", or "dois números", to mean operands.
    letters = {other for other in tool.parameters if len(other) == 1}
    return len(letters) > 1 and (letters <= spoken or {"numeral", "number"} <= spoken)


def _is_variadic(parameter: _Parameter) -> bool:
    return parameter.name.startswith("*") or parameter.name in ("v__args", "kwargs", "__arg1")


def _is_closed(parameter: _Parameter) -> bool:
    return bool(allowed_values(parameter.schema)) or "$ref" in str(parameter.schema)


def _is_untyped(parameter: _Parameter) -> bool:
    return not (json_types(parameter.schema) or _is_closed(parameter))


def _is_free_text(parameter: _Parameter, name_pattern: re.Pattern[str]) -> bool:
    named_so = name_pattern.search(" ".join(words(parameter.name)))
    return (
        bool(named_so) and json_types(parameter.schema) == {"string"} and not _is_closed(parameter)
    )


def _hides_choices(parameter: _Parameter) -> bool:
    text = f"{parameter.note}\n{parameter.tool_description if parameter.is_mentioned else ''}"
    return _is_free_text(parameter, _CHOICE) and not _SHOWS_VALUES.search(text)


def _hides_date_format(parameter: _Parameter) -> bool:
    text = f"{parameter.note}\n{parameter.tool_description}"
    return _is_free_text(parameter, _DATE) and not SHOWS_FORMAT.search(text)


def _is_unexplained(parameter: _Parameter) -> bool:
    if parameter.is_mentioned or _is_closed(parameter) or _is_free_text(parameter, _DATE):
        return False
    own = " ".join(own_words(parameter.note, parameter.name))
    return all(term.kind is Kind.GRAMMAR for term in terms(own))


# In order of gravity: a parameter is reported under the first rule that it breaks.
_RULES: list[tuple[Callable[[_Parameter], bool], float, str]] = [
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
