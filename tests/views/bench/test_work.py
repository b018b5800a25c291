import threading

import pytest
from langchain.agents import create_agent
from pydantic import BaseModel

from grader import bancada, roteiro, verificar
from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.cells import run_source
from grader.prontas.basicas import calculate
from grader.views import attempts


def undocumented(a): ...


def builder(llm, escritorio): ...


def cycle(pedido, cerebro, ferramentas, max_rodadas=5): ...


@pytest.mark.parametrize(
    ("work", "missing"),
    [
        (..., "falta terminar"),
        (lambda llm: builder(llm, None), "devolveu `None`"),
        (lambda llm: ..., "devolveu `...`"),
        (lambda llm: 1 / 0, "ZeroDivisionError"),
        (lambda llm: llm.invoke("Oi"), "lambda llm, pergunta"),
        (undocumented, "Falta a docstring de `undocumented`"),
        (["calculate"], "O item 1 da lista é um texto"),
        ([calculate, calculate], "duas ferramentas chamadas `calculate`"),
    ],
)
def test_unfinished_work_says_what_is_missing(work, missing):
    assert missing in repr(bancada(work))


@pytest.mark.parametrize(
    ("work", "remedy"),
    [
        (builder, "bancada(lambda llm: builder(llm, escritorio))"),
        (cycle, "bancada(lambda cerebro, pedido: cycle(pedido, cerebro, ferramentas), DESCRICOES)"),
        (BaseModel, "with_structured_output(BaseModel)"),
        (create_agent(roteiro("Oi"), []), "lambda llm: create_agent"),
        ("Quanto é 2 + 2?", "recebeu um texto"),
    ],
)
def test_a_wrong_call_gets_the_right_one(work, remedy):
    with pytest.raises(CourseError) as raised:
        bancada(work)
    assert remedy in str(raised.value)


def test_an_untouched_exercise_is_named(monkeypatch):
    monkeypatch.setattr(attempts, "latest", {})
    cell = run_source(COURSE.find_exercise("ciclo_manual")[1].starter, "início")
    starter = cell["ciclo_manual"]
    verificar("ciclo_manual", starter)
    bench = bancada(lambda llm, pergunta: starter(llm, [], pergunta))
    assert "`ciclo_manual` ainda está como veio" in repr(bench)
    assert "como veio" not in repr(bancada([calculate]))


def test_a_starter_that_breaks_the_builder_is_named_without_its_error(monkeypatch):
    monkeypatch.setattr(attempts, "latest", {})
    starter = run_source(COURSE.find_exercise("ciclo_manual")[1].starter, "início")["ciclo_manual"]
    assert "AttributeError" in repr(bancada(lambda llm: starter.pronto))
    verificar("ciclo_manual", starter)
    shown = repr(bancada(lambda llm: starter.pronto))
    assert "ainda está como veio" in shown and "AttributeError" not in shown


def test_an_unfinished_tool_does_not_hold_up_the_others():
    heading = repr(bancada([calculate, undocumented]))
    assert heading.startswith("Bancada, com `calculate`\nFalta a docstring de `undocumented`")


def test_a_new_bench_starts_no_thread():
    before = set(threading.enumerate())
    bancada([calculate])
    bancada(lambda llm: create_agent(llm, [calculate]))
    assert set(threading.enumerate()) <= before
