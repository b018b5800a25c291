"""What the answer tables cannot say: advice on a right answer, and what grading leaves behind."""

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.values import literal
from grader.prontas.dados_locais import ACOES, cotacoes
from tests.answers import editor, graded


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.dictionaries(st.integers(0, 99), st.integers(0, 99), max_size=8))
def test_a_dict_is_shown_in_its_own_order(value):
    assert literal(value) == repr(value)


def test_a_long_or_circular_dict_is_cut():
    circular = {}
    circular[0] = circular
    assert literal(circular) == "{0: {0: {0: {...}}}}"
    assert literal(dict.fromkeys(range(500), 0)).endswith("7: 0, ...}")


def test_a_bare_error_and_the_starters_docstring_pass_with_advice():
    source = editor("calculate")("Erro: não é possível dividir por zero.", "Erro!")
    result = graded("calculate", f"{source}\ncalculate.description = 'Escreva aqui.'")
    assert result.status == "correto"
    bare, docstring = result.mensagens
    assert "Diga também a causa" in bare
    assert "Escreva aqui" in docstring


def test_an_answer_that_spoils_the_quotes_does_not_spoil_the_next():
    edit = editor("get_stock_price")
    assert graded("get_stock_price", edit('["centavos"]', '.pop("centavos")')).status == "incorreto"
    assert cotacoes() == ACOES
    ACOES["ACAI3"].clear()  # As the learner's own trial run would leave it.
    assert graded("get_stock_price", edit()).status == "correto"
