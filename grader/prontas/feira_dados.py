"""O que a Feira sabe da loja: fichas de mentira, compridas como as de uma API de verdade."""

from collections.abc import Sequence
from typing import Any

TOKEN = "feira-teste-7f3a9c"
CPF = "000.111.222-33"
RUA = "Rua da Aurora, 325"


def ficha_de_produto(codigo: int, nome: str, estoque: int) -> dict[str, Any]:
    return {
        "id": codigo,
        "nome": nome,
        "estoque": estoque,
        "ncm": "6306.90.00",
        "medidas": {"gramas": 1450, "altura_mm": 120, "largura_mm": 300},
        "foto": f"https://fotos.feira.example/{codigo}.jpg?token={TOKEN}",
    }


def ficha_de_pedido(
    numero: int, cliente: str, produto: int, situacao: str, entrega: int | None
) -> dict[str, Any]:
    return {
        "numero": numero,
        "cliente": cliente,
        "produto_id": produto,
        "entrega_id": entrega,
        "situacao": situacao,
        "cobranca": {"cpf": CPF, "endereco": RUA, "meio": "pix"},
    }


def rotas_de_entrega(
    codigo: int, previsao: str, transportadora: tuple[int, str], eventos: Sequence[str]
) -> dict[str, Any]:
    numero, nome = transportadora
    return {
        f"/entregas/{codigo}": {"id": codigo, "transportadora_id": numero, "previsao": previsao},
        f"/entregas/{codigo}/eventos": [{"descricao": cada} for cada in eventos],
        f"/transportadoras/{numero}": {"id": numero, "nome": nome, "modal": "rodoviário"},
    }


def rotas_da_loja() -> dict[str, Any]:
    cidades = ["Caruaru", "Garanhuns", "Paulo Afonso", "Feira de Santana", "Jequié"]
    viagem = [f"{passo} {cidade}" for cidade in cidades for passo in ("Chegou a", "Saiu de")]
    return {
        "/produtos/1": ficha_de_produto(1, "Rede de casal", 4),
        "/produtos/2": ficha_de_produto(2, "Rede de solteiro", 9),
        "/produtos/3": ficha_de_produto(3, "Filtro d'água de barro", 1),
        "/produtos/4": ficha_de_produto(4, "Cuscuzeira", 17),
        "/pedidos/1001": ficha_de_pedido(1001, "ana", 4, "entregue", 70),
        "/pedidos/1002": ficha_de_pedido(1002, "ana", 1, "a caminho", 71),
        "/pedidos/1003": ficha_de_pedido(1003, "beto", 2, "entregue", 72),
        "/pedidos/1004": ficha_de_pedido(1004, "sant'anna", 3, "em separação", None),
        "/clientes/ana/pedidos": [*range(980, 1003)],
        **rotas_de_entrega(70, "2 de março", (5, "Asa Branca Cargas"), ["Entregue na portaria"]),
        **rotas_de_entrega(71, "12 de março", (6, "Jegue Veloz"), [*viagem, "Chegou a Ilhéus"]),
        **rotas_de_entrega(72, "4 de março", (6, "Jegue Veloz"), ["Entregue ao vizinho"]),
    }
