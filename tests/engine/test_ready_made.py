"""The course's own answers earn nothing, however they are reached."""

import pytest

from grader.course import COURSE
from grader.notebooks.answers import published
from tests.answers import graded

AROUND = """
from langchain_core.tools import tool
{above}
@tool
def calculate(a: float, b: float, operation: str):
    "Calcula."
    {inside}
    return {ready}.invoke(dict(a=a, b=b, operation=operation))
"""
IMPORT = "from grader.prontas.basicas import calculate as pronta"


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("calculate", "from grader.prontas.basicas import calculate"),
        ("calculate", AROUND.format(above=IMPORT, inside="", ready="pronta")),
        ("calculate", AROUND.format(above="", inside=IMPORT, ready="pronta")),
        (
            "calculate",
            AROUND.format(
                above="from grader.prontas import basicas", inside="", ready="basicas.calculate"
            ),
        ),
        ("fetch_url", "from grader.prontas.web import async_fetch as fetch_url"),
        ("responder", "from grader.prontas.pasta import loop_pronto as responder"),
        (
            "criar_assistente",
            "from grader.prontas.loja import assistente_pronto as a\n"
            "def criar_assistente(*tudo): return a(*tudo)",
        ),
    ],
)
def test_it_earns_nothing_and_the_card_says_why(exercise, source):
    result = graded(exercise, source)
    assert (result.status, result.nota, bool(result)) == ("incorreto", 0, False)
    assert "já vem pronta" in result.mensagens[0]


def test_typing_the_same_code_is_the_learners_own_work():
    assert not COURSE.grade("count_text", published("02", "count_text"))
    assert graded("count_text", COURSE.solution("count_text").source)
