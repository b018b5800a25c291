import hmac

from loja.banco import executar_sql

AVISO = b'{"id":"av-71","produto":"Cuscuzeira","quantidade":10}'


def entregar(http, segredo, corpo=AVISO):
    assinatura = {"X-Assinatura": hmac.new(segredo, corpo, "sha256").hexdigest()}
    return http.post("/webhooks/estoque", content=corpo, headers=assinatura)


def estoque(banco):
    return executar_sql(banco, "SELECT estoque FROM produtos WHERE nome = 'Cuscuzeira'")[0][0]


def test_um_aviso_entregue_duas_vezes_soma_uma(ligar, banco, segredo):
    for novo in [True, False]:
        with ligar() as http:
            assert entregar(http, segredo).json()["novo"] == novo
        assert estoque(banco) == 27


def test_um_aviso_recusado_nao_muda_nada(http, banco, segredo):
    assert entregar(http, b"outro segredo").status_code == 401
    assert entregar(http, segredo, AVISO.replace(b"10", b"null")).status_code == 422
    assert entregar(http, segredo, AVISO.replace(b"Cuscuzeira", b"Gamela")).status_code == 409
    assert estoque(banco) == 17
    assert executar_sql(banco, "SELECT * FROM avisos") == []
