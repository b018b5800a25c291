import pytest

from grader.course.familias.erros import FAMILY
from tests.course.familias.grading import card, first

DIGEST = "21bc7719f06161dd"


def test_other_styles_pass():
    variant = first(FAMILY, "10,11", "começado por", "pelo menos")
    test = 're.fullmatch(r"\\d{10,11}", telefone)'
    assert card(variant, test, "(telefone.isdigit() and len(telefone) in (10, 11))") == ""
    assert card(variant, '"Erro: "', '"ERRO! "', "{', '.join(PRECOS)}", "{list(PRECOS)}") == ""


@pytest.mark.parametrize(
    ("words", "old", "new", "said"),
    [
        ("cep", "re.fullmatch", "re.match", "esperava um"),
        ("PRECOS", "{', '.join(PRECOS)}", "outras", "precisa trazer todas as opções"),
        ("problemas", '" ".join(problemas)', "problemas[0]", "precisa trazer"),
        ('return "Erro', 'return "Erro: " +', "return", "texto começado por `Erro`"),
        ('{"erro":', '{"erro":', '{"error":', "a frase do erro em `erro`"),
    ],
)
def test_a_wrong_answer_gets_its_card(words, old, new, said):
    assert said in card(first(FAMILY, words), old, new)
