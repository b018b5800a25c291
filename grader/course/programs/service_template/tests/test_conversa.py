import json


def eventos(http, cabecalho):
    resposta = http.post("/conversa/eventos", json={"texto": "Cadê?"}, headers=cabecalho)
    linhas = resposta.text.splitlines()
    return [json.loads(linha[5:]) for linha in linhas if linha.startswith("data:")]


def test_a_conversa_e_de_cada_um_e_sobrevive_a_um_reinicio(ligar, modelo, como):
    modelo.turnos = ["Anotado.", "Não sei.", "No Recife."]
    with ligar() as http:
        resposta = http.post("/conversa", json={"texto": "Moro no Recife."}, headers=como("ana"))
        assert resposta.json()["resposta"] == "Anotado."
    with ligar() as http:
        http.post("/conversa", json={"texto": "Onde moro?"}, headers=como("beto"))
        assert "Moro no Recife." not in modelo.leu
        http.post("/conversa", json={"texto": "Onde moro?"}, headers=como("ana"))
        assert "Moro no Recife." in modelo.leu


def test_o_pedido_de_outra_pessoa_nao_chega_ao_modelo(http, modelo, como):
    modelo.turnos = [("rastrear", {"numero": 1003}), "Não achei."]
    http.post("/conversa", json={"texto": "Sou o Beto."}, headers=como("ana"))
    assert modelo.leu[-1].startswith("Erro: não achei o pedido 1003")


def test_um_texto_longo_demais_e_recusado(http, como):
    for rota in ["/conversa", "/conversa/eventos"]:
        assert http.post(rota, json={"texto": "a" * 2001}, headers=como("ana")).status_code == 422


def test_a_transmissao_so_traz_as_palavras_do_modelo(http, modelo, como):
    modelo.turnos = [("rastrear", {"numero": 1002}), "Já vem."]
    *pedacos, ultimo = eventos(http, como("ana"))
    assert "".join(pedaco["texto"] for pedaco in pedacos) == "Já vem."
    assert ultimo["tipo"] == "fim"


def test_o_motivo_de_uma_falha_nao_vai_ao_cliente(http, modelo, como):
    modelo.turnos = [ConnectionError("a chave é abacaxi")]
    recebidos = eventos(http, como("ana"))
    assert recebidos[-1]["tipo"] == "erro"
    assert "abacaxi" not in str(recebidos)
