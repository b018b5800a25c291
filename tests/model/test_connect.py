"""Which model answers after the choice changes, and what the messages tell the learner to type."""

import re

import pytest
from langchain.agents import create_agent

from grader import conectar, conectar_cerebro, settings
from grader.errors import CourseError
from grader.model.connect import is_live, live_model
from grader.model.replay import NotRecorded
from grader.settings import RECORDED, Choice

KEY = "sk-segredo"


def typed(error):
    return re.findall(r"from grader import [^`\n]+", str(error))


def test_a_key_erased_in_another_lesson_is_sent_by_nothing_here(service, capsys):
    settings.save_choice(Choice(service.url, "m", KEY))
    llm, tutors, cerebro = conectar(), live_model(), conectar_cerebro()
    llm.invoke("Oi")
    settings.save_choice(Choice(RECORDED))
    with pytest.raises(NotRecorded):
        llm.invoke("Oi")
    with pytest.raises(NotRecorded):
        cerebro([{"role": "user", "content": "Oi"}])
    with pytest.raises(CourseError, match="foi apagada"):
        tutors.invoke("Oi")
    assert len(service.seen) == 1
    assert capsys.readouterr().out.count("respostas gravadas") == 2


def test_a_key_kept_only_here_is_erased_from_elsewhere_too(service):
    settings.choose_for_this_process(Choice(service.url, "m", KEY))
    settings.save_choice(Choice(RECORDED))
    assert not is_live()


def test_a_key_erased_during_a_wait_is_not_sent_again(service, clock):
    settings.save_choice(Choice(service.url, "m", KEY))
    service.respond = lambda *_: settings.save_choice(Choice(RECORDED)) or (429, "text/plain", "")
    with pytest.raises(CourseError, match="foi apagada"):
        conectar().invoke("Oi")
    assert len(service.seen) == 1


def test_an_llm_follows_a_new_service_and_its_own_key(start_service):
    first, second = start_service(), start_service()
    llm = conectar()
    for service, key in [(first, "a"), (first, "b"), (second, "")]:
        settings.save_choice(Choice(service.url, "m", key))
        llm.invoke("Oi")
    sent = [request.headers["authorization"] for request in first.seen + second.seen]
    assert sent == ["Bearer a", "Bearer b", None]
    assert second.seen[0].body["model"] == "m"


def test_the_remedy_of_a_failure_brings_the_whole_lesson_back(live_service, recording):
    with recording():
        conectar().invoke("Oi")
    live_service.always(500, "")
    earlier = conectar()
    with pytest.raises(CourseError) as raised:
        earlier.invoke("Oi")
    names = {}
    for code in typed(raised.value):
        exec(code, names)
    assert {llm.invoke("Oi").content for llm in (earlier, names["llm"], conectar())} == {
        "Resposta 1"
    }


def test_measuring_the_exact_recordings_leaves_the_live_model_in_force(live_service):
    recorded = conectar("gravado", exato=True)
    assert is_live()
    with pytest.raises(NotRecorded):
        recorded.invoke("Oi")


def test_an_unrecorded_question_leads_to_the_bench_and_then_to_a_live_model():
    with pytest.raises(NotRecorded) as raised:
        conectar().invoke("pix")
    bench, form = typed(raised.value)
    assert "bancada(" in bench and "escolher_modelo()" in form
    exec(f"{bench}\n{form}", {})


def test_recording_says_that_it_calls_a_server(recording, service, capsys):
    with recording():
        conectar()
    assert f"vai a falso, em {service.url}" in capsys.readouterr().out


@pytest.mark.parametrize("instructions", [None, "Seja breve."])
def test_a_misspelt_key_is_not_blamed_on_the_recordings(instructions):
    agent = create_agent(conectar(), [], system_prompt=instructions)
    with pytest.raises(NotRecorded, match="sem nenhuma pergunta"):
        agent.invoke({"mensagens": "Em uma frase: o que é o Pix?"})
