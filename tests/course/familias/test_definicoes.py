import pytest

from grader.course.familias.definicoes import FAMILY
from tests.course.familias.grading import card, first
from tests.course.familias.styles import card_of

DIGEST = "0fb3d2f59cbcf4cf"
WORDS = ("formato da OpenAI", '"minimum"', '"maxItems"')


def test_other_styles_pass():
    variant = first(FAMILY, *WORDS)
    assert card(variant, '"minimum": 1', '"exclusiveMinimum": 0') == ""
    assert card(variant, '"required"', '"additionalProperties": False, "required"') == ""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"parameters"', '"input_schema"', "Não achei `parameters` dentro de `function`"),
        ('"integer"', '"int"', "não é um tipo do JSON"),
        ('"integer"', '"number"', "deixa passar `1.5`"),
        ('"maxItems"', '"maxLength"', "deixa passar `['a',"),
        ('"required"', '"obrigatorios"', "Obrigatórios no seu esquema: nenhum"),
    ],
)
def test_a_wrong_answer_gets_its_card(old, new, said):
    assert said in card(first(FAMILY, *WORDS), old, new)


FROM_THE_STATEMENT = """
from pydantic import BaseModel, Field


class Banho(BaseModel):
    cuidados: list[str] = Field(max_length=6, description="os cuidados especiais")
    animal: str = Field(min_length=2, max_length=80, description="o nome do animal")
    tosa: bool = Field(description="se inclui tosa")
    sessoes: int = Field(2, ge=1, le=8, description="quantas sessões")


definicao_marcar_banho = {
    "type": "function",
    "function": {
        "name": "marcar_banho",
        "description": "marca o banho de um animal",
        "parameters": Banho.model_json_schema(),
    },
}
"""


def test_an_answer_written_from_the_statement_passes():
    variant = FAMILY.variant(7102)
    assert card_of(variant, variant.starter + FROM_THE_STATEMENT) == ""
