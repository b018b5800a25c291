import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from grader import chamada, pedir_aprovacao, roteiro
from grader.errors import CourseError
from grader.prontas.escritorio import Escritorio
from grader.views.approval import _spelled_out

CONFIG = {"configurable": {"thread_id": "1"}}


def email(to, text="oi"):
    return chamada("enviar_email", para=to, texto=text)


def paused(*turns):
    office = Escritorio()
    agent = create_agent(
        roteiro(*turns),
        [office.enviar_email],
        middleware=[HumanInTheLoopMiddleware({"enviar_email": True})],
        checkpointer=InMemorySaver(),
    )
    agent.invoke({"messages": "vai"}, CONFIG)
    return office, agent, pedir_aprovacao(agent, CONFIG)


def test_each_action_gets_its_own_decision_across_pauses(monkeypatch):
    monkeypatch.setattr("grader.views.approval.monotonic", itertools.count().__next__)
    office, _, view = paused(
        [email("a@x.example"), email("b@x.example")], email("c@x.example"), "Fim"
    )
    view.buttons["reject"].click()
    assert office.enviados == [] and "b@x.example" in view.screen.value
    for _ in range(3):
        view.buttons["approve"].click()
    assert [sent["para"] for sent in office.enviados] == ["b@x.example", "c@x.example"]
    assert "Fim" in view.screen.value and "recusou" in view.screen.value


def test_a_double_click_decides_one_request(monkeypatch):
    monkeypatch.setattr("grader.views.approval.monotonic", lambda: 1)
    office, _, view = paused(email("a@x.example"), email("b@x.example"), "Fim")
    view.buttons["approve"].click()
    view.buttons["approve"].click()
    assert [sent["para"] for sent in office.enviados] == ["a@x.example"]


def test_an_old_widget_cannot_approve_a_newer_request():
    office, agent, old = paused(email("a@x.example"), email("b@x.example"), "Fim")
    pedir_aprovacao(agent, CONFIG).buttons["reject"].click()
    old.buttons["approve"].click()
    assert office.enviados == [] and "não vale mais" in old.screen.value


def test_arguments_are_shown_whole_and_as_text():
    _, _, view = paused(email("a\u202e@x.example", "<b>" + "x" * 9_000 + "fim"))
    for shown in (view.screen.value, view._repr_mimebundle_()["text/html"]):
        assert "<b>" not in shown and "xfim" in shown and r"a\u202e@" in shown


def test_an_error_after_the_click_is_shown():
    _, _, view = paused(email("a@x.example"))
    view.buttons["approve"].click()
    assert "O roteiro acabou" in view.screen.value


def test_no_pause_and_bad_arguments_are_explained():
    _, agent, view = paused("Fim")
    assert "nenhuma aprovação" in repr(view)
    with pytest.raises(CourseError, match="checkpointer"):
        pedir_aprovacao({"messages": []}, CONFIG)
    with pytest.raises(CourseError, match="thread_id"):
        pedir_aprovacao(agent, "1")


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text())
def test_no_text_hides_a_character_or_fakes_a_line(text):
    lines = _spelled_out({"args": {"texto": text}}).split("\n")
    assert len(lines) == 3 and all(line.isprintable() for line in lines)
