from enum import Enum
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from grader.views.bench.schema import fields_of


class Size(Enum):
    SMALL = "broto"


class Order(BaseModel):
    cep: str = Field(description="Só números.")
    note: str | None = None
    count: int = Field(default=1, ge=1, le=10)
    size: Size
    crust: Literal[1, 2] | None = None
    paid: bool
    extras: list[str]


FIELDS = {field.name: field for field in fields_of(Order.model_json_schema())}


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("cep", "50030230", "50030230"),
        ("note", "null", "null"),
        ("count", "3", 3),
        ("count", "1,5", "1,5"),
        ("paid", "false", False),
        ("extras", '["ovo"]', ["ovo"]),
    ],
)
def test_typed_text_takes_the_fields_type_where_it_can(name, typed, value):
    assert FIELDS[name].value(typed) == value


def test_choices_and_limits_come_from_the_schema():
    assert [FIELDS[name].choices for name in ("size", "crust", "paid")] == [
        ["broto"],
        [1, 2],
        [True, False],
    ]
    assert (
        FIELDS["count"].summary
        == "opcional · número inteiro · no mínimo 1 · no máximo 10 · padrão: 1"
    )
    assert FIELDS["cep"].description == "Só números."
