import inspect
import unicodedata
from typing import Any

from grader.checking import (
    Check,
    Crash,
    Exercise,
    Mistake,
    allowed_values,
    call,
    criterion,
    during,
    kind_of,
    listed,
    show,
    tool_definition,
)

_ORDER = {"sabor": "calabresa", "tamanho": "grande", "quantidade": 2}
# By the field and the kind of Pydantic's refusal, and the value refused.
_REFUSALS: dict[tuple[str, str, object], str] = {
    ("quantidade", "greater_than", 1): "`gt` é “maior que”, e deixa o 1 de fora. “Maior ou igual” "
    "é `ge`.",
    ("quantidade", "less_than", 10): "`lt` é “menor que”, e deixa o 10 de fora. “Menor ou igual” "
    "é `le`.",
    (
        "quantidade",
        "missing",
        None,
    ): "Um campo sem valor padrão é obrigatório. Em `Field`, o padrão se chama `default`.",
}


def _fields(form: Any) -> dict[str, Any]:
    with during("Ao gerar o esquema da classe"):
        fields: dict[str, Any] = call(tool_definition, form)["parameters"]["properties"]
    return fields


@criterion("É um modelo Pydantic com os três campos", required=True)
def _is_a_form(form: Any) -> None:
    from pydantic import BaseModel

    if not inspect.isclass(form):
        raise Mistake(f"Esperava a própria classe e recebi {kind_of(form)}.")
    if not issubclass(form, BaseModel):
        raise Mistake("A classe não herda de `BaseModel`.", "Declare `class Pizza(BaseModel):`.")
    fields = _fields(form)
    if absent := [name for name in _ORDER if name not in fields]:
        raise Mistake(f"O esquema não tem o campo `{absent[0]}`. Ele tem {listed(fields)}.")


def _spelled(value: Any, form: Any) -> Any:
    """Some keyboards write "é" as two characters, and the class is as right with them."""
    return unicodedata.normalize(form, value) if isinstance(value, str) else value


def _fill(form: Any, data: dict[str, Any]) -> tuple[dict[str, Any], Any]:
    """The order as the class took it, or else Pydantic's first complaint."""
    from pydantic import ValidationError

    complaints = []
    spellings = [
        {key: _spelled(value, each) for key, value in data.items()} for each in ("NFC", "NFD")
    ]
    for spelling in spellings[: 1 + (spellings[0] != spellings[1])]:
        try:
            with during(f"Com {show(data)}"):
                filled = call(form.model_validate, spelling).model_dump(mode="json")
            return {key: _spelled(value, "NFC") for key, value in filled.items()}, None
        except Crash as crash:
            if not isinstance(crash.error, ValidationError):
                raise
            complaints.append(crash.error.errors()[0])
    return {}, complaints[0]


def _accepts(form: Any, data: dict[str, Any], field: str, expected: object) -> None:
    filled, complaint = _fill(form, data)
    if complaint:
        where = ".".join(map(str, complaint["loc"][:1])) or "o pedido"
        cause = _REFUSALS.get((where, complaint["type"], data.get(where)), "")
        if data.get(where) == "média" and "'media'" in complaint["msg"]:
            cause = "O tamanho se escreve com o acento: `média`."
        raise Mistake(
            f"O pedido {show(data)} é válido, mas a classe recusou `{where}`: "
            f"{show(complaint['msg'])}.",
            cause,
        )
    if filled.get(field) != expected:
        raise Mistake(
            f"Com {show(data)}, esperava `{field} = {expected!r}` e recebi "
            f"{show(filled.get(field))}."
        )


def _why_accepted(value: object, schema: dict[str, Any]) -> str:
    if value is None and {"type": "null"} in schema.get("anyOf", []):
        return "Um `| None` ou um `Optional` no tipo faz de `None` um valor válido."
    if (value == 0 and "min" in schema) or (value == 11 and "max" in schema):
        return "`Field` ignora `min` e `max`. Os limites dele se chamam `ge` e `le`."
    return ""


def _field(
    label: str, field: str, valid: list[Any], invalid: list[Any], passive: bool = False
) -> Check:
    def run(form: Any) -> None:
        for value in valid:
            _accepts(form, _ORDER | {field: value}, field, value)
        schema = _fields(form)[field]
        extras = [value for value in allowed_values(schema) if _spelled(value, "NFC") not in valid]
        for value in [*invalid, *extras, None]:
            if not _fill(form, _ORDER | {field: value})[1]:
                raise Mistake(
                    f"A classe aceitou `{field}` igual a {show(value)}. No esquema, esse campo é "
                    f"{show(schema)}.",
                    _why_accepted(value, schema),
                )

    return Check(label, run, passive=passive)


def _without(field: str) -> dict[str, Any]:
    return {name: value for name, value in _ORDER.items() if name != field}


@criterion("Só `quantidade` pode faltar, e então vale 1")
def _defaults(form: Any) -> None:
    _accepts(form, _without("quantidade"), "quantidade", 1)
    for field in ("sabor", "tamanho"):
        if not _fill(form, _without(field))[1]:
            raise Mistake(
                f"A classe aceitou um pedido sem `{field}`.",
                ""
                if form.model_fields[field].is_required()
                else "Um campo com valor padrão deixa de ser obrigatório.",
            )


EXERCISE = Exercise(
    id="Pizza",
    title="Descrever a saída com Pydantic",
    starter='''
from typing import Literal

from pydantic import BaseModel, Field


class Pizza(BaseModel):
    """Um pedido de pizza."""

    sabor: str
    tamanho: str  # só valem três tamanhos
    quantidade: int  # faltam os limites e o valor padrão
''',
    checks=[
        _is_a_form,
        _field(
            "`sabor` é um texto",
            "sabor",
            ["atum", "Frango com catupiry e milho, sem cebola"],
            [7],
            passive=True,
        ),
        _field(
            "`tamanho` é um dos três",
            "tamanho",
            ["broto", "média", "grande"],
            ["gigante", "pequena", "", "extra grande", "brotos"],
        ),
        _field(
            "`quantidade` é um inteiro de 1 a 10", "quantidade", [*range(1, 11)], [0, 11, -3, 2.5]
        ),
        _defaults,
    ],
    hints=[
        "`tamanho` é um cardápio fechado, como o campo `quando` da classe `Pix`.",
        "`Field` aceita `default`, `ge` (maior ou igual) e `le` (menor ou igual).",
    ],
    why="A classe serve duas vezes: vira o esquema que orienta o modelo e confere o que ele "
    "devolveu. Mesmo que o servidor ignore os limites, um pedido de 50 pizzas para no Pydantic.",
)
