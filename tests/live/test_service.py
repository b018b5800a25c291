"""Lesson 20's folder, on uvicorn, answers a customer over HTTP on a real model."""

import os

import pytest

from grader import montar_servico
from tests.course.programs.served_folder import customer_of, published_as_own

pytestmark = pytest.mark.live


def test_a_customer_tracks_an_order_over_http(tmp_path):
    folder = montar_servico(published_as_own(), str(tmp_path / "loja")).caminho
    service = (os.environ[f"GRADER_{name}"] for name in ("URL", "MODELO", "CHAVE"))
    with customer_of(folder, *service) as http:
        response = http.post("/conversa", json={"texto": "Qual é a situação do pedido 1002?"})
        print(response.status_code, response.text)
        history = http.get("/conversa").json()
    assert response.status_code == 200
    # Only the database knows this.
    assert "caminho" in response.json()["resposta"].lower()
    assert history[-1] == {"de": "ai", "texto": response.json()["resposta"]}
