from loja.banco import executar_sql
from loja.contas import cadastrar


def test_a_senha_certa_da_um_token_e_a_errada_nao(http, banco):
    cadastrar(banco, "ana", "cliente", "cuscuz com ovo")
    assert http.post("/login", json={"nome": "ana", "senha": "cuscuz"}).status_code == 401
    token = http.post("/login", json={"nome": "ana", "senha": "cuscuz com ovo"}).json()["token"]
    assert http.get("/conversa", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def test_sem_uma_sessao_valida_ninguem_conversa(http, banco, como):
    vencido = como("ana")
    executar_sql(banco, "UPDATE sessoes SET expira = 1")
    for cabecalho in [{}, {"Authorization": "Bearer inventado"}, vencido]:
        assert http.post("/conversa", json={"texto": "Oi"}, headers=cabecalho).status_code == 401


def test_um_pedido_fora_do_formato_nao_devolve_a_senha(http):
    resposta = http.post("/login", json={"nome": "ana", "senha": ["cuscuz"]})
    assert resposta.status_code == 422
    assert "senha" in resposta.text and "cuscuz" not in resposta.text
