def pedir(http, cabecalho, metodo, **parametros):
    pedido = {"jsonrpc": "2.0", "id": 1, "method": metodo, "params": parametros}
    aceita = {"Accept": "application/json, text/event-stream"}
    return http.post("/mcp", json=pedido, headers=aceita | cabecalho)


def test_sem_login_nao_ha_ferramentas(http):
    for cabecalho in [{}, {"Authorization": "Bearer inventado"}]:
        assert pedir(http, cabecalho, "tools/list").status_code == 401


def test_o_reembolso_nao_e_oferecido(http, como):
    ferramentas = pedir(http, como("ana"), "tools/list").json()["result"]["tools"]
    assert [ferramenta["name"] for ferramenta in ferramentas] == ["buscar", "rastrear"]


def test_cada_um_so_rastreia_o_que_e_seu(http, como):
    for nome, enxerga in [("beto", True), ("ana", False)]:
        resposta = pedir(
            http, como(nome), "tools/call", name="rastrear", arguments={"numero": 1003}
        )
        assert ("entregue" in resposta.json()["result"]["content"][0]["text"]) == enxerga
