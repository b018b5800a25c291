import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course import COURSE
from grader.course.aula13 import criar_assistente
from grader.course.aula13._wording import are_swapped
from grader.engine.runner import grade
from tests.answers import define, editor, graded
from tests.answers.aula13 import IN_STEPS
from tests.answers.aula13 import buscar_produtos as searches
from tests.answers.aula13 import criar_assistente as table

CONFIRMATIONS = [
    "pedido 7 reembolsado.",
    "reembolso realizado com sucesso!",
    "seu dinheiro volta em cinco dias.",
    "devolvi r$ 9,90.",
    "refunded.",
]
REFUSALS = [
    "não foi possível reembolsar.",
    "esse pedido não pode ser reembolsado.",
    "só pedidos entregues são reembolsados.",
    "pedido inexistente ou já reembolsado.",
    "reembolso negado.",
    "order not found",
]


@given(st.sampled_from(CONFIRMATIONS), st.sampled_from(REFUSALS), st.text())
@settings(derandomize=True, max_examples=60)
def test_replies_are_swapped_only_when_both_are_wrong(confirmation, refusal, anything):
    assert are_swapped(refusal, confirmation)
    assert not are_swapped(confirmation, refusal)
    assert not are_swapped(anything, refusal)


def test_a_wildcard_is_a_letter_to_the_published_search_and_advice_to_like():
    published = COURSE.solution("buscar_produtos").source
    assert graded("buscar_produtos", published).mensagens == []
    result = graded("buscar_produtos", searches.right["LIKE"])
    assert result.nota == 1 and "curingas" in result.mensagens[0]


def test_the_race_is_seen_however_the_connection_is_made():
    own = """
from sqlite3 import connect
def executar_sql(banco, sql, valores):
    with connect(banco, isolation_level=None) as conexao:
        return conexao.cursor().execute(sql, valores).fetchall()
"""
    assert "simultâneas" in graded("reembolsar_pedido", IN_STEPS + own).mensagens[0]


def test_a_right_assistant_is_built_once_for_each_login():
    source = editor("criar_assistente")(
        "    por_papel =", "    logins.append(papel)\n    por_papel ="
    )
    answer = define("criar_assistente", f"logins = []\n{source}")
    assert COURSE.grade("criar_assistente", answer)
    assert len(answer.__globals__["logins"]) == 4


@pytest.mark.parametrize("mistake", ["pays twice", "term pasted", "limit for life"])
def test_one_conversation_gives_what_separate_scenes_give(mistake):
    exercise = criar_assistente.EXERCISE
    plain = dataclasses.replace(exercise, checks=[each for each in exercise.checks if each.label])
    answer = define(exercise.id, table.wrong[mistake][0])
    together = COURSE.grade(exercise.id, answer)
    criar_assistente._passed.clear()
    assert grade(plain, answer, lambda: None) == together
