"""What the answer tables cannot say: advice on a right answer, and what grading leaves behind."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checking import Case, refuses, returns
from grader.engine.values import literal
from grader.errors import CourseError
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


def test_a_raised_error_and_the_starters_docstring_pass_with_advice():
    source = editor("calculate")(
        'return f"Erro', 'raise ValueError(f"Erro', 'divide."', 'divide.")'
    )
    result = graded("calculate", f"{source}\ncalculate.description = 'Escreva aqui.'")
    assert result.status == "correto"
    raised, docstring = result.mensagens
    assert "interromperia um agente" in raised
    assert "Escreva aqui" in docstring


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("meus_casos", "from grader.prontas.pizzaria import CASOS as meus_casos"),
        (
            "o_que_falta",
            editor("o_que_falta")() + "\no_que_falta = dict.fromkeys(o_que_falta, 'nada')",
        ),
        ("servidor_do_crediario", editor("servidor_do_crediario")("vezes < 1", "True")),
        ("limpar_cep", "def limpar_cep(cep): return ''.join(cep.split('-'))"),
    ],
    ids=["the lesson's cases", "one word for all", "only refuses", "the starter reworded"],
)
def test_no_work_earns_no_mark(exercise, source):
    result = graded(exercise, source)
    assert (result.status, result.nota) == ("incorreto", 0)


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("get_stock_price", " / 100", ""),
        ("servidor_do_caixa", "pago - preco", "..."),
        ("escolha_certa", "len(chamadas) == 0", "False"),
        ("servidor_do_crediario", "> 12", ">= 12"),
    ],
)
def test_one_slip_keeps_at_least_half_of_the_mark(exercise, old, new):
    assert 0.5 <= graded(exercise, editor(exercise)(old, new)).nota < 1


def test_an_answer_that_spoils_the_quotes_does_not_spoil_the_next():
    edit = editor("get_stock_price")
    assert graded("get_stock_price", edit('["centavos"]', '.pop("centavos")')).status == "incorreto"
    assert cotacoes() == ACOES
    ACOES["ACAI3"].clear()  # As the learner's own trial run would leave it.
    assert graded("get_stock_price", edit()).status == "correto"


@pytest.mark.parametrize(
    "declare",
    [
        lambda: returns("Dobra"),
        lambda: returns(Case({"n": 2}, 4)),
        lambda: returns("Dobra", [Case({"n": 2}, 4)]),
        lambda: refuses("Recusa"),
        lambda: Case((2,), 4),
    ],
)
def test_a_criterion_that_would_check_nothing_is_refused(declare):
    with pytest.raises(CourseError):
        declare()
