from grader import conectar
from grader.model.script import Script
from grader.prontas.hospedagem import banco_novo, cracha, loja_pronta, no_ar


def logged_by_a_stream(llm, caplog):
    banco = banco_novo()
    with no_ar(loja_pronta(llm, banco)) as http:
        question = {"texto": "Ninguém gravou esta."}
        reply = http.post("/conversa/eventos", json=question, headers=cracha(banco, "ana"))
    assert '"erro"' in reply.text
    return caplog.text


def test_an_unrecorded_question_is_logged_without_a_traceback(caplog):
    logged = logged_by_a_stream(conectar(), caplog)
    assert "Não há resposta gravada" in logged and "Traceback" not in logged


def test_any_other_failure_keeps_its_traceback(caplog):
    assert "Traceback" in logged_by_a_stream(Script(respond=lambda _: 1 / 0).llm(), caplog)
