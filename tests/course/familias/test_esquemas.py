import pytest

from grader.course.familias.esquemas import FAMILY
from tests.course.familias.grading import card, first

DIGEST = "a07037f9f72598c9"


def test_other_styles_pass():
    variant = first(FAMILY, "Literal", "pular")
    assert card(variant, "ge=1,", "gt=0,") == ""
    options = variant.answer.split("Literal[")[1].split("]")[0]
    enum = f"import enum\nOpcao = enum.StrEnum('Opcao', [{options}])\nclass Busca"
    assert card(variant, f"Literal[{options}]", "Opcao", "class Busca", enum) == ""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("@tool(args_schema=Busca)", "@tool", "não tem uma descrição só dele"),
        ("gt=0", "ge=0", "deixa passar `0`"),
        ("default=0,", "", "Obrigatórios no seu esquema: `orcamento` e `pular`"),
        ("itens[pular:]", "itens[pular + 1 :]", "saiu pela linha"),
    ],
)
def test_a_wrong_answer_gets_its_card(old, new, said):
    assert said in card(first(FAMILY, "orcamento", "pular"), old, new)
