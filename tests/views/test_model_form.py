import json
import threading

import pytest
from ipywidgets import Widget

from grader import conectar, escolher_modelo, settings
from grader.settings import RECORDED, Choice, current_choice
from grader.views import cancellable

KEY = "sk-segredo"


@pytest.fixture(autouse=True)
def unhurried(nothing_chosen, monkeypatch):
    monkeypatch.setattr(cancellable, "DOUBLE_CLICK_SECONDS", 0)


def submit(form, url=None, key=""):
    if url is not None:
        form.source.value = "serviço"
        form.url.value, form.model.value, form.key.value = url, "falso", key
    form.submit.button.click()
    assert not form.submit.button.disabled
    return form.submit.status.value


def test_a_service_is_tested_saved_and_used_and_its_key_is_in_no_widget(service):
    form = escolher_modelo()
    assert "Agora você usa" in submit(form, service.url, KEY)
    assert KEY not in json.dumps(Widget.get_manager_state(widgets=form.children), default=str)
    assert conectar().invoke("Oi").content == "Resposta 2"
    assert {r.headers["authorization"] for r in service.seen} == {f"Bearer {KEY}"}


def test_the_key_leaves_its_field_before_any_click():
    form = escolher_modelo()
    form.key.value = KEY
    assert form.key.value == ""


def test_a_failure_changes_nothing_and_the_key_stays_with_its_address(start_service):
    first, second = start_service(), start_service()
    first.always(404, {"error": "model <b>x</b> not found"})
    form = escolher_modelo()
    assert "não existe" in submit(form, first.url, KEY)
    assert current_choice() == Choice(RECORDED)
    submit(form, first.url)
    submit(form, second.url)
    assert [r.headers["authorization"] for r in first.seen] == [f"Bearer {KEY}"] * 2
    assert second.seen[0].headers["authorization"] is None


def test_going_back_to_the_recordings_erases_the_key():
    settings.save_choice(Choice("https://a.example/v1", "m", KEY))
    form = escolher_modelo()
    assert (form.url.value, form.model.value) == ("https://a.example/v1", "m")
    form.source.value = RECORDED
    submit(form)
    assert KEY not in settings.choice_file().read_text(encoding="utf-8")


@pytest.mark.parametrize("accepted", [True, False])
@pytest.mark.parametrize("elsewhere", [True, False])
def test_no_form_sends_or_saves_an_erased_key_again(accepted, elsewhere, service):
    form = escolher_modelo()
    if not accepted:
        service.always(500, "")
    submit(form, service.url, KEY)
    service.respond, opened_since = service.chat, escolher_modelo()
    if elsewhere:
        settings.save_choice(Choice(RECORDED))
    else:
        form.source.value = RECORDED
        submit(form)
    for each in (form, opened_since):
        submit(each, service.url)
    assert [r.headers["authorization"] for r in service.seen[1:]] == [None, None]
    assert KEY not in settings.choice_file().read_text(encoding="utf-8")


def test_a_blank_field_keeps_a_key_that_still_stands(service):
    submit(escolher_modelo(), service.url, KEY)
    submit(escolher_modelo(), service.url)
    assert current_choice().key == KEY


def test_a_malformed_reply_does_not_pass_the_test(service):
    service.always(200, {"choices": [{"message": {"content": 7}}]})
    assert "fora do formato" in submit(escolher_modelo(), service.url)
    assert current_choice() == Choice(RECORDED)


@pytest.mark.parametrize("status", [None, 429])
def test_a_hang_or_a_wait_can_be_cancelled(status, service):
    form, released = escolher_modelo(), threading.Event()

    def cancel_at_the_notice(change):
        if "Continuo em" in change["new"]:
            form.submit.cancel.click()

    def hang(*_):
        form.submit.cancel.click()
        released.wait(60)

    form.submit.status.observe(cancel_at_the_notice, "value")
    service.respond = (lambda *_: (status, "text/plain", "")) if status else hang
    assert "Você cancelou" in submit(form, service.url)
    released.set()
    assert (current_choice(), len(service.seen)) == (Choice(RECORDED), 1)


def test_it_mends_a_damaged_choice():
    settings.write_whole(settings.choice_file(), "{")
    submit(escolher_modelo())
    settings.choose_for_this_process(None)
    assert current_choice() == Choice(RECORDED)


def test_on_colab_nothing_is_saved_and_the_secrets_are_named(service, colab_secrets):
    said = submit(escolher_modelo(), service.url, KEY)
    assert "GRADER_CHAVE" in said
    assert KEY not in said
    assert not settings.choice_file().exists()
    assert current_choice().key == KEY


def test_a_folder_that_cannot_be_written_keeps_the_choice_here(service):
    settings.data_folder().touch()
    assert "só neste notebook" in submit(escolher_modelo(), service.url)
    assert current_choice().url == service.url


def test_it_says_what_the_environment_still_decides(live_service, monkeypatch):
    form = escolher_modelo()
    form.source.value = RECORDED
    assert "Nas outras aulas continuam valendo" in submit(form)
    assert current_choice() == Choice(RECORDED)
    monkeypatch.setenv("GRADER_MODELO", "gravado")
    monkeypatch.delenv("GRADER_URL")
    assert "força as gravações" in submit(form, live_service.url)
    assert live_service.seen == []


def test_without_widgets_it_reads_the_same_whatever_was_chosen():
    before = escolher_modelo()._repr_mimebundle_()
    settings.save_choice(Choice("ollama", "m"))
    after = escolher_modelo()._repr_mimebundle_()
    for kind in ("text/plain", "text/html"):
        assert before[kind] == after[kind]
        assert "GRADER_URL" in after[kind]
