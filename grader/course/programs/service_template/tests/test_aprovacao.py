import pytest
from fastapi.testclient import TestClient
from loja.banco import executar_sql


def reembolsados(banco):
    return executar_sql(banco, "SELECT numero FROM pedidos WHERE situacao = 'reembolsado'")


@pytest.fixture
def rota(http, modelo, como):
    """A Ana espera um reembolso. Depois dele, o modelo vai pedir outro."""
    modelo.turnos = [("reembolsar", {"numero": 1001}), ("reembolsar", {"numero": 1005})]
    resposta = http.post("/conversa", json={"texto": "Devolva."}, headers=como("ana"))
    assert resposta.json()["aguardando"]
    [pendente] = http.get("/aprovacoes", headers=como("carla")).json()
    return pendente["rota"]


def test_o_segundo_clique_nao_aprova_a_pausa_seguinte(http, banco, como, rota):
    cliques = [http.post(rota, json={"aprovar": True}, headers=como("carla")) for _ in range(2)]
    assert [clique.status_code for clique in cliques] == [200, 409]
    assert reembolsados(banco) == [(1001,)]


def test_se_o_modelo_cai_depois_do_reembolso_o_erro_avisa(http, modelo, banco, como, rota):
    modelo.turnos = [OSError("caiu")]
    de_fora = TestClient(http.app, raise_server_exceptions=False)
    resposta = de_fora.post(rota, json={"aprovar": True}, headers=como("carla"))
    assert (resposta.status_code, resposta.headers["connection"]) == (500, "close")
    assert "talvez depois de agir" in resposta.text
    assert reembolsados(banco) == [(1001,)]


def test_recusar_nao_reembolsa(http, banco, como, rota):
    assert http.post(rota, json={"aprovar": False}, headers=como("carla")).status_code == 200
    assert reembolsados(banco) == []


def test_clientes_nao_veem_a_fila_nem_aprovam(http, banco, como, rota):
    for nome in ["ana", "beto"]:
        assert http.get("/aprovacoes", headers=como(nome)).status_code == 403
        assert http.post(rota, json={"aprovar": True}, headers=como(nome)).status_code == 403
    assert reembolsados(banco) == []


def test_uma_fala_nova_nao_descarta_a_pausa(http, como, rota):
    for caminho in ["/conversa", "/conversa/eventos"]:
        assert http.post(caminho, json={"texto": "E aí?"}, headers=como("ana")).status_code == 409
