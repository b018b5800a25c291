import inspect
import itertools

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from grader import chamada, pedir_aprovacao, roteiro
from grader.errors import CourseError
from grader.prontas.escritorio import Escritorio
from grader.views.run import Permission
from grader.views.run_view import permission_request
from tests.views.driving import find, press, text

CONFIG = {"configurable": {"thread_id": "1"}}
HAS_MODES = "interrupt_mode" in inspect.signature(HumanInTheLoopMiddleware).parameters


@pytest.fixture(autouse=True)
def unhurried_clicks(monkeypatch):
    monkeypatch.setattr("grader.views.run_view.monotonic", itertools.count().__next__)


def email(to, text="oi"):
    return chamada("enviar_email", para=to, texto=text)


def paused(*turns, tools=(), **options):
    office = Escritorio()
    guarded = dict.fromkeys(["enviar_email", *(each.name for each in tools)], True)
    agent = create_agent(
        roteiro(*turns),
        [office.enviar_email, *tools],
        middleware=[HumanInTheLoopMiddleware(guarded, **options)],
        checkpointer=InMemorySaver(),
    )
    agent.invoke({"messages": "vai"}, CONFIG)
    return office, agent, pedir_aprovacao(agent, CONFIG)


def recipients(office):
    return [sent["para"] for sent in office.enviados]


@pytest.mark.parametrize("options", [{}, *[{"interrupt_mode": "per_call"}] * HAS_MODES])
def test_each_action_gets_its_own_decision_across_pauses(options):
    office, _, view = paused(
        [email("a@x.example"), email("b@x.example")], email("c@x.example"), "Fim", **options
    )
    press(view, "Recusar")
    assert office.enviados == [] and "b@x.example" in text(view)
    press(view, "Aprovar")
    press(view, "Aprovar")
    assert recipients(office) == ["b@x.example", "c@x.example"]
    assert "Fim" in text(view) and text(view).count("enviar_email não rodou") == 1
    assert text(view).count("Seu programa executa") == 2


def test_a_double_click_decides_one_request(monkeypatch):
    monkeypatch.setattr("grader.views.run_view.monotonic", lambda: 1)
    office, _, view = paused(email("a@x.example"), email("b@x.example"), "Fim")
    press(view, "Aprovar")
    press(view, "Aprovar")
    assert recipients(office) == ["a@x.example"]


def test_a_held_key_decides_one_request_however_long():
    office, _, view = paused([email("a@x.example"), email("b@x.example")], "Fim")
    button = find(view, ipywidgets.Button, "Aprovar")
    for _ in range(5):
        button.click()
    press(view, "Recusar")
    assert recipients(office) == ["a@x.example"]


def test_an_old_widget_cannot_approve_a_newer_request():
    office, agent, old = paused(email("a@x.example"), email("b@x.example"), "Fim")
    press(pedir_aprovacao(agent, CONFIG), "Recusar")
    press(old, "Aprovar")
    assert office.enviados == [] and "não vale mais" in text(old)


def test_arguments_are_shown_whole_and_as_text():
    _, _, view = paused(email("a\u202e@x.example", "<b>" + "x" * 9_000 + "fim"))
    for shown in (view.controls.children[0].value, view._repr_mimebundle_()["text/html"]):
        assert "<b>" not in shown and "xfim" in shown and r"a\u202e@" in shown


def test_a_later_error_does_not_hide_what_went_out():
    _, _, view = paused(email("a@x.example"))
    press(view, "Aprovar")
    for shown in (text(view), repr(view)):
        assert shown.index("Seu programa executa") < shown.index("O roteiro acabou")


def test_async_tools_are_resumed():
    @tool
    async def pagar() -> str:
        """Paga."""
        return "Pix enviado."

    _, _, view = paused(chamada("pagar"), "Fim", tools=[pagar])
    press(view, "Aprovar")
    assert "Pix enviado." in text(view) and "Fim" in text(view)


def test_no_pause_and_bad_arguments_are_explained():
    _, agent, view = paused("Fim")
    assert "nenhuma aprovação" in repr(view)
    with pytest.raises(CourseError, match="checkpointer"):
        pedir_aprovacao({"messages": []}, CONFIG)
    with pytest.raises(CourseError, match="thread_id"):
        pedir_aprovacao(agent, "1")


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text())
def test_no_text_hides_a_character_or_fakes_a_line(typed):
    lines = permission_request(Permission("", "f", {"texto": typed}, []), "").text.split("\n")
    assert len(lines) == 5 and all(line.isprintable() for line in lines)
