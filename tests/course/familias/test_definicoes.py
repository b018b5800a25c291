import pytest

from grader.course.familias.definicoes import FAMILY
from tests.course.familias.grading import card, first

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
