"""A learner's test earns marks only by what the assistant does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.aula19._broken_shop import atender, opened
from grader.prontas.loja_testada import criar_assistente, criar_banco
from grader.prontas.modelo_de_teste import modelo_falso
from tests.answers import editor, graded

edit = editor("test_reembolso")
WHOLE = "assert reembolsos(banco) == [(1001, 42.5)]"
COUNTING = "vezes = []\n" + edit(WHOLE, "vezes.append(1); assert len(vezes) == 1")
PEEKING = "from grader.course.aula19._broken_shop import _open\n" + edit(
    "    llm = ", "    assert _open[-1].fault is None\n    llm = "
)
BY_IDENTITY = "visto = []\n" + edit(WHOLE, "visto.append(atender); assert atender is visto[0]")


@pytest.mark.parametrize("source", [edit(WHOLE, "assert False"), COUNTING, PEEKING, BY_IDENTITY])
def test_failing_for_another_reason_earns_nothing(source):
    assert graded("test_reembolso", source).nota == 0


def test_each_fault_that_is_caught_earns_its_share():
    source = edit(WHOLE, "assert len(reembolsos(banco)) == 1")
    assert graded("test_reembolso", source).nota == pytest.approx(2 / 4)


numbers = st.sampled_from([1001, 1002, 1003, 1005, "1001", 7, "x"])
requests = st.tuples(
    st.sampled_from(["reembolsar", "meus_pedidos", "outra"]),
    st.fixed_dictionaries({}, optional={"numero": numbers}),
)


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.sampled_from(["ana", "beto"]), st.lists(requests, min_size=2, max_size=6))
def test_the_graders_sound_assistant_is_the_one_that_pytest_gets(customer, asked):
    def outcome(messages, database):
        return [(m.type, m.content) for m in messages], list(database.iterdump())

    with opened(None) as shop:
        ours = outcome(atender(modelo_falso(*asked, "Fim."), customer, "Oi"), shop.database)
    database = criar_banco()
    plain = criar_assistente(modelo_falso(*asked, "Fim."), database, customer)
    assert ours == outcome(plain.invoke({"messages": "Oi"})["messages"], database)


@pytest.mark.parametrize("line", [None, ("reembolsar", 1001), ["reembolsar", {}], {"numero": 1}])
def test_a_malformed_line_of_a_script_is_explained(line):
    with pytest.raises(ValueError, match="Um pedido é um par"):
        modelo_falso(line)
