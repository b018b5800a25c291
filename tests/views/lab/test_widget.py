"""The description lab, on the real recordings and on a script in the live model's place."""

import json

import pytest

from grader import laboratorio, settings
from grader.model.replay import NotRecorded
from grader.model.script import Call, Script
from grader.prontas import lojinha
from grader.prontas.lojinha import PERGUNTAS, VARIANTES
from grader.views import cancellable
from grader.views.lab import widget
from grader.views.lab.measurement import recorded
from tests.model.hosted import free_tier

EDITED = "Informa o preço de um produto."


@pytest.fixture
def lab(nothing_chosen, monkeypatch):
    monkeypatch.setattr(cancellable, "DOUBLE_CLICK_SECONDS", 0)
    return laboratorio()


@pytest.fixture
def go_live(monkeypatch):
    def start(respond):
        script = Script(respond=respond)
        monkeypatch.setattr(widget, "live_model", script.llm)
        monkeypatch.setattr(widget, "is_live", lambda: True)
        return script

    return start


def run_edited(lab, text=EDITED):
    lab.fields["consultar_base_a"].value = text
    lab.run.button.click()


def scores(lab):
    return [(each.title, each.score) for each in lab.measurements]


def test_the_recorded_scores_are_the_ones_the_lesson_tells():
    assert [recorded(variant).score for variant in VARIANTES] == [
        "5 de 8",
        "8 de 8",
        "6 de 8",
    ]


def test_another_description_never_borrows_a_recording(monkeypatch):
    monkeypatch.setitem(VARIANTES, "nova", lojinha.COMPLETAS | {"consultar_base_a": EDITED})
    with pytest.raises(NotRecorded, match="outras descrições"):
        recorded("nova")


def test_without_widgets_the_recorded_comparison_shows(lab):
    bundle = lab._repr_mimebundle_()
    for shown in (bundle["text/html"], bundle["text/plain"]):
        assert all(question in shown for question in PERGUNTAS)
        assert all(score in shown for _, score in scores(lab))
        assert "gravação de" in shown and "✓" in shown and "✗" in shown


def test_a_recorded_variant_runs_at_once_with_no_live_model(lab):
    lab.variant.value = "completas"
    lab.fields["consultar_base_a"].value += " \n"
    lab.run.button.click()
    lab.run.button.click()
    assert [title for title, _ in scores(lab)] == ["vagas", "exageradas", "completas"]
    assert "completas: 8 de 8" in lab.run.status.value


def test_an_edit_with_no_live_model_says_how_to_get_one(lab):
    before = lab.results.value
    run_edited(lab)
    assert "escolher_modelo()" in lab.run.status.value
    assert (lab.results.value, lab.fields["consultar_base_a"].value) == (before, EDITED)


def test_an_edit_reaches_the_live_model_and_moves_the_bar(lab, go_live):
    seen = []
    lab.progress.observe(lambda change: seen.append(change["new"]), "value")
    script = go_live(lambda _: Call("consultar_base_a", {"termo": "rede"}))
    run_edited(lab)
    assert seen == sorted(seen) and seen[-1] == 8
    assert [request["messages"][-1]["content"] for request in script.requests] == list(PERGUNTAS)
    assert {r["tools"][0]["function"]["description"] for r in script.requests} == {EDITED}
    assert scores(lab)[-1] == ("sua versão 1", "4 de 8")
    assert "no mesmo modelo" in lab.results.value
    assert not lab.run.button.disabled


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
    lab.run.button.click()
    assert scores(lab)[-1] == ("vagas ao vivo", score)


def test_it_ends_at_5_requests_a_minute(lab, live_service, clock):
    free_tier(live_service, clock)
    run_edited(lab)
    assert (scores(lab)[-1], len(live_service.answered)) == (("sua versão 1", "4 de 8"), 8)


def test_a_run_cut_short_goes_on_the_next_day_and_a_finished_one_is_asked_again(
    lab, live_service, clock
):
    free_tier(live_service, clock, a_day=3)
    before = scores(lab)
    run_edited(lab)
    assert "cota diária" in lab.run.status.value and scores(lab) == before
    live_service.a_day, next_day = 100, laboratorio()
    next_day.run.button.click()
    assert "parou no meio: 3" in next_day.run.status.value
    assert len(live_service.answered) == 8
    next_day.run.button.click()
    assert "parou no meio" not in next_day.run.status.value
    assert len(live_service.answered) == 16


def test_a_double_click_sends_once(lab, go_live, monkeypatch):
    monkeypatch.setattr(cancellable, "DOUBLE_CLICK_SECONDS", 3600)
    script = go_live(lambda _: lab.run.button.click() or "Olá!")
    run_edited(lab)
    lab.run.button.click()
    assert len(script.requests) == 8


def test_the_measurements_of_two_open_labs_are_there_the_next_day(lab, go_live):
    go_live(lambda _: "Olá!")
    other = laboratorio()
    run_edited(lab)
    run_edited(other, "Preços.")
    assert "sua versão 1: 0 de 8" in repr(lab)
    kept = laboratorio().measurements[3:]
    assert [each.descriptions["consultar_base_a"] for each in kept] == [EDITED, "Preços."]
    assert [each.title for each in kept] == ["sua versão 1", "sua versão 2"]


def test_format_1_opens(lab):
    picks = {
        question: {"calls": [["f", "{}"]], "text": "", "correct": True} for question in PERGUNTAS
    }
    one = {"title": "t", "descriptions": lojinha.VAGAS, "asked": "a", "model": "m", "picks": picks}
    stored = json.dumps({"formato": 1, "medicoes": {"1": one}})
    settings.write_whole(settings.data_folder() / "laboratorio.json", stored)
    assert scores(laboratorio())[-1] == ("t", "8 de 8")


@pytest.mark.parametrize(
    ("text", "says"), [("{", "Não consegui ler"), ('{"formato": 2}', "mais nova")]
)
def test_a_file_that_cannot_be_read_is_kept_and_stops_nothing(text, says, lab, go_live):
    settings.write_whole(settings.data_folder() / "laboratorio.json", text)
    go_live(lambda _: "Olá!")
    run_edited(lab)
    assert says in lab.results.value and scores(lab)[-1] == ("sua versão 1", "0 de 8")
    assert text in [path.read_text(encoding="utf-8") for path in settings.data_folder().iterdir()]


def test_the_longest_descriptions_fit_ollamas_context(lab, go_live):
    script = go_live(lambda _: "Olá!")
    lab.fields["consultar_base_b"].value = "x" * widget.LONGEST_DESCRIPTION
    run_edited(lab, "x" * widget.LONGEST_DESCRIPTION)
    assert max(len(json.dumps(request)) for request in script.requests) < 4096 * 2


@pytest.mark.parametrize("text", [" ", "x" * (widget.LONGEST_DESCRIPTION + 1)])
def test_an_empty_or_huge_description_is_refused_unsent(lab, go_live, text):
    script = go_live(lambda _: "Olá!")
    run_edited(lab, text)
    assert "escreva de 1 a" in lab.run.status.value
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
