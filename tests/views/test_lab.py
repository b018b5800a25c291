"""The description lab, on the real recordings and on a script in the live model's place."""

import pytest

from grader import laboratorio
from grader.errors import CourseError
from grader.model.replay import NotRecorded
from grader.model.script import Call, Script
from grader.prontas import lojinha
from grader.prontas.lojinha import PERGUNTAS, VARIANTES
from grader.views.lab import widget
from grader.views.lab.trial import recorded_trial

EDITED = "Informa o preço de um produto."


@pytest.fixture
def lab():
    return laboratorio()


@pytest.fixture
def go_live(monkeypatch):
    def start(respond):
        script = Script(respond=respond)
        monkeypatch.setattr(widget, "live_model", script.llm)
        return script

    return start


def run_edited(lab, text=EDITED):
    lab.fields["consultar_base_a"].value = text
    lab.button.click()


def scores(lab):
    return [(trial.title, trial.score) for trial in lab.trials]


def test_the_recorded_scores_are_the_ones_the_lesson_tells():
    assert [recorded_trial(variant).score for variant in VARIANTES] == [
        "5 de 8",
        "8 de 8",
        "6 de 8",
    ]


def test_another_description_never_borrows_a_recording(monkeypatch):
    monkeypatch.setitem(VARIANTES, "nova", lojinha.COMPLETAS | {"consultar_base_a": EDITED})
    with pytest.raises(NotRecorded, match="outras descrições"):
        recorded_trial("nova")


def test_without_widgets_the_recorded_comparison_shows(lab):
    bundle = lab._repr_mimebundle_()
    for shown in (bundle["text/html"], bundle["text/plain"]):
        assert all(question in shown for question in PERGUNTAS)
        assert all(score in shown for _, score in scores(lab))
        assert "gravação de" in shown and "✓" in shown and "✗" in shown


def test_a_recorded_variant_runs_at_once_with_no_live_model(lab):
    lab.variant.value = "completas"
    lab.fields["consultar_base_a"].value += " \n"
    lab.button.click()
    lab.button.click()
    assert [title for title, _ in scores(lab)] == ["vagas", "exageradas", "completas"]
    assert "completas: 8 de 8" in lab.status.value


def test_an_edit_with_no_live_model_says_how_to_get_one(lab):
    before = lab.results.value
    run_edited(lab)
    assert "escolher_modelo()" in lab.status.value
    assert (lab.results.value, lab.fields["consultar_base_a"].value) == (before, EDITED)


def test_an_edit_reaches_the_live_model_and_moves_the_bar(lab, go_live):
    seen = []

    def respond(request):
        seen.append((lab.progress.value, lab.progress.layout.display, lab.button.disabled))
        return Call("consultar_base_a", {"termo": "rede"})

    script = go_live(respond)
    run_edited(lab)
    assert seen == [(done, None, True) for done in range(8)]
    assert [request["messages"][-1]["content"] for request in script.requests] == list(PERGUNTAS)
    assert {r["tools"][0]["function"]["description"] for r in script.requests} == {EDITED}
    assert scores(lab)[-1] == ("sua versão 1", "4 de 8")
    assert "no mesmo modelo" in lab.results.value
    assert not lab.button.disabled


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("Olá!", "0 de 8"),
        ([Call("consultar_base_a", {}), Call("consultar_base_b", {})], "0 de 8"),
        ([Call("consultar_base_b", {}), Call("consultar_base_b", {})], "4 de 8"),
        (Call("consultar_base_a", "nome = rede"), "0 de 8"),
        (Call("inventada", {}), "0 de 8"),
    ],
)
def test_only_the_right_tool_alone_scores(lab, go_live, reply, score):
    go_live(lambda _: reply)
    lab.always_live.value = True
    lab.button.click()
    assert scores(lab)[-1] == ("vagas ao vivo", score)


def test_a_failure_midway_keeps_the_scores_and_the_text(lab, go_live):
    def respond(_):
        if lab.progress.value == 3:
            raise CourseError("O servidor caiu.")
        return "Olá!"

    go_live(respond)
    before = scores(lab)
    run_edited(lab)
    assert "O servidor caiu." in lab.status.value
    assert (scores(lab), lab.fields["consultar_base_a"].value) == (before, EDITED)
    assert not lab.button.disabled


@pytest.mark.parametrize("text", [" ", "x" * (widget.LONGEST_DESCRIPTION + 1)])
def test_an_empty_or_huge_description_is_refused_unsent(lab, go_live, text):
    script = go_live(lambda _: "Olá!")
    run_edited(lab, text)
    assert "escreva de 1 a" in lab.status.value
    assert script.requests == []


def test_descriptions_and_replies_stay_text(lab, go_live):
    go_live(lambda _: [Call("<u>nome</u>", {"x": "<u>valor</u>"})])
    run_edited(lab, "<u>descrição</u>")
    assert "<u>" not in lab.results.value
    assert all(f"&lt;u&gt;{word}" in lab.results.value for word in ("nome", "valor", "descrição"))


def test_a_look_at_another_variant_keeps_the_draft(lab):
    lab.fields["consultar_base_a"].value = EDITED
    lab.variant.value = "completas"
    assert lab.fields["consultar_base_a"].value == lojinha.COMPLETAS["consultar_base_a"]
    lab.variant.value = "vagas"
    assert lab.fields["consultar_base_a"].value == EDITED


def test_the_shops_tools_work():
    product, rules = lojinha.ferramentas()
    assert "189,90" in product.invoke({"termo": "Rede de casal"})
    assert "cuscuzeira" in product.invoke({"termo": "sofá"})
    assert "Pix" in rules.invoke({"termo": "pagamento"})
