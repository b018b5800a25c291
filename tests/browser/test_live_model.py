"""The model form and the lab against a stand-in service, with their work in the background."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.pages import cut_off, photograph
from tests.model.hosted import groq

pytestmark = pytest.mark.browser
KEY = "gsk_segredo0123456789"


def test_choosing_a_service_measuring_on_it_and_cancelling(lab, service, tmp_path):
    source = "NOME = 1\nfrom grader import *\ndisplay(escolher_modelo(), laboratorio())"
    output = lab.run("NOME = ", source)
    form, table = output.locator(".grader-widget").nth(0), output.locator(".grader-lab")
    form.get_by_label("Ollama").check()
    photograph(form, "modelo-ollama")
    form.get_by_label("Outro serviço").check()
    for label, text in {"Endereço": service.url, "Modelo": "falso", "Chave": KEY}.items():
        form.get_by_label(label, exact=True).fill(text)

    released = threading.Event()
    service.respond = lambda *_: released.wait(120)
    form.get_by_role("button", name="Usar este modelo").click()
    form.get_by_role("button", name="Cancelar").click()
    expect(form).to_contain_text("Você cancelou")
    released.set()
    service.respond = service.chat
    lab.page.wait_for_timeout(600)
    form.get_by_role("button", name="Usar este modelo").click()
    expect(form).to_contain_text("Agora você usa")
    photograph(form, "modelo")

    service.seen.clear()
    service.always(429, groq("Try again in 170s"))
    chat, refuse = service.chat, service.respond
    service.respond = lambda *asked: (refuse if len(service.seen) == 4 else chat)(*asked)
    table.get_by_label("consultar_base_a").fill("Informa preços.")
    run = table.get_by_role("button", name="Rodar as 8 perguntas")
    run.dblclick()
    expect(table).to_contain_text("Continuo em 171 s")
    photograph(table, "laboratorio-espera")
    table.get_by_role("button", name="Cancelar").click()
    expect(table).to_contain_text("Você cancelou")
    lab.page.wait_for_timeout(600)
    run.click()
    expect(table).to_contain_text("sua versão 1: 4 de 8, na coluna da direita")
    assert len(service.seen) == 9
    assert {request.headers["authorization"] for request in service.seen} == {f"Bearer {KEY}"}
    lab.use_dark_theme()
    photograph(table, "laboratorio-escuro")
    assert cut_off(form) == []

    lab.save()
    (saved,) = (tmp_path / "aulas").glob("00_*.ipynb")
    text = saved.read_text(encoding="utf-8")
    assert "sua versão 1" in text and KEY not in text
