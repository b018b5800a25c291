"""Checks of the class that shapes a structured reply."""

import inspect
from typing import Any

from grader.checking import (
    Check,
    Crash,
    Mistake,
    allowed_values,
    call,
    criterion,
    expect,
    show,
    tool_definition,
)
from grader.model.wire import Json

_ORDER = {"sabor": "calabresa", "tamanho": "grande", "quantidade": 2}


def _fields(form: Any) -> Json:
    fields: Json = call(tool_definition, form)["parameters"]["properties"]
    return fields


@criterion("É um modelo Pydantic com os três campos", required=True)
def _is_a_form(form: Any) -> None:
    from pydantic import BaseModel

    if not (inspect.isclass(form) and issubclass(form, BaseModel)):
        raise Mistake(
            "O que recebi não é uma classe que herda de `BaseModel`.",
            "Declare `class Pizza(BaseModel):` e passe só o nome, sem parênteses.",
        )
    fields = _fields(form)
    for name in _ORDER:
        if name not in fields:
            raise Mistake(
                f"O esquema não tem o campo `{name}`.",
                "Cada campo é uma linha da classe, na forma `nome: tipo`.",
            )


def _fill(form: Any, data: Json) -> Json | Crash:
    from pydantic import ValidationError

    try:
        filled: Json = call(form.model_validate, dict(data)).model_dump(mode="json")
    except Crash as crash:
        if not isinstance(crash.error, ValidationError):
            raise Crash(crash.error, f"Com {show(data)}") from None
        return crash
    return filled


def _accepts(form: Any, data: Json, field: str, expected: object, next_step: str) -> None:
    filled = _fill(form, data)
    if isinstance(filled, Crash):
        refusal: Any = filled.error
        first = refusal.errors()[0]
        where = ".".join(map(str, first["loc"][:1])) or "o pedido"
        raise Mistake(
            f"O pedido {show(data)} é válido, mas a classe recusou `{where}`: "
            f"{show(first['msg'])}.",
            next_step if where == field else f"Confira no enunciado o que vale para `{where}`.",
        )
    expect(filled, {field: expected}, f"Com {show(data)}", next_step)


def _without(field: str) -> Json:
    return {name: value for name, value in _ORDER.items() if name != field}


def _field(label: str, field: str, valid: list[Any], invalid: list[Any], next_step: str) -> Check:
    @criterion(label)
    def check(form: Any) -> None:
        for value in valid:
            _accepts(form, _ORDER | {field: value}, field, value, next_step)
        extras = [value for value in allowed_values(_fields(form)[field]) if value not in valid]
        for value in [*invalid, *extras, None]:
            if not isinstance(_fill(form, _ORDER | {field: value}), Crash):
                raise Mistake(
                    f"A classe aceitou `{field}` igual a {show(value)}.",
                    "Tire do tipo o `| None` ou o `Optional`." if value is None else next_step,
                )

    return check


@criterion("Só `quantidade` pode faltar, e então vale 1")
def _defaults(form: Any) -> None:
    _accepts(form, _without("quantidade"), "quantidade", 1, "Dê um valor padrão: `default=1`.")
    for field in ("sabor", "tamanho"):
        if not isinstance(_fill(form, _without(field)), Crash):
            raise Mistake(
                f"A classe aceitou um pedido sem `{field}`.",
                "Um campo com valor padrão deixa de ser obrigatório.",
            )


FORM = [
    _is_a_form,
    _field("`sabor` é um texto", "sabor", ["atum", "quatro queijos"], [7], "Use `sabor: str`."),
    _field(
        "`tamanho` é um dos três",
        "tamanho",
        ["broto", "média", "grande"],
        ["gigante", "pequena", "", "extra grande", "brotos"],
        'Feche o cardápio: `Literal["broto", "média", "grande"]`, com o acento.',
    ),
    _field(
        "`quantidade` é um inteiro de 1 a 10",
        "quantidade",
        list(range(1, 11)),
        [0, 11, -3, 2.5],
        "Use `int`, com `ge` (maior ou igual) e `le` (menor ou igual) em `Field`.",
    ),
    _defaults,
]
