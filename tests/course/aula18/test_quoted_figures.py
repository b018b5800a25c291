"""The figures that lesson 18 quotes."""

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware

from grader.checking import Call, Rehearsal
from grader.model import archive
from grader.notebooks.files import notebook_path
from tests.answers import define, editor


@pytest.mark.parametrize(
    ("design", "recordings"),
    [("Um agente", (0, 2)), ("Gerente e especialista", (2, 6)), ("Fluxo fixo", (6, 8))],
)
def test_the_table_of_costs_adds_up_the_recordings(design, recordings):
    calls = list(archive.read(archive.lesson_file("18")))[slice(*recordings)]
    tokens = f"{sum(call.usage['total_tokens'] for call in calls):,}".replace(",", ".")
    lesson = notebook_path("lessons", "18").read_text(encoding="utf-8")
    assert f"| {design} | {len(calls)} | {tokens} |" in lesson


def test_brakes_of_five_and_four_allow_the_quizs_twenty_five_calls():
    inner = Rehearsal(Call("ler", {}), most_calls=99)
    build = define("especialista_com_freio", editor("especialista_com_freio")())
    specialist = build(inner.llm, [inner.tool("ler")], 4)
    outer = Rehearsal(Call(specialist.name, {"tarefa": "Leia."}))
    brake = ModelCallLimitMiddleware(run_limit=5)
    create_agent(outer.llm, [specialist], middleware=[brake]).invoke({"messages": "Oi."})
    assert (len(outer.requests), len(inner.requests)) == (5, 20)
