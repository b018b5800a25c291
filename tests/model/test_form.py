import json

from ipywidgets import Widget

from grader import conectar, escolher_modelo, settings
from grader.settings import RECORDED, Choice, current_choice

KEY = "sk-segredo"


def submit(form, url=None, key=""):
    if url is not None:
        form.source.value = "serviço"
        form.url.value, form.model.value, form.key.value = url, "falso", key
    form.button.click()
    assert not form.button.disabled
    return form.status.value


def test_a_service_is_tested_saved_and_used_and_its_key_is_in_no_widget(service):
    form = escolher_modelo()
    assert "Agora você usa" in submit(form, service.url, KEY)
    assert KEY not in json.dumps(Widget.get_manager_state(widgets=form.children), default=str)
    settings.choose_for_this_process(None)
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


def test_it_says_when_the_environment_overrules_it(live_service):
    assert "GRADER_URL" in submit(escolher_modelo())
    assert live_service.seen == []


def test_without_widgets_it_reads_the_same_whatever_was_chosen():
    before = escolher_modelo()._repr_mimebundle_()
    settings.save_choice(Choice("ollama", "m"))
    after = escolher_modelo()._repr_mimebundle_()
    for kind in ("text/plain", "text/html"):
        assert before[kind] == after[kind]
        assert "GRADER_URL" in after[kind]
