"""A pizzaria de mentira da aula de avaliação: dois desenhos das mesmas ferramentas e os casos."""

from typing import Any, Literal

from langchain_core.tools import BaseTool, tool

Sabor = Literal["calabresa", "mussarela", "frango"]
Tamanho = Literal["pequena", "media", "grande"]
Caso = dict[str, Any]

_PRECOS = {"pequena": 32, "media": 45, "grande": 58}
_PEDIR = "Faz o pedido de pizzas. Use só quando o cliente quiser comprar."
_VER = "Informa o preço de uma pizza, sem fazer o pedido."
_OPCOES = " Sabores: calabresa, mussarela, frango. Tamanhos: pequena, media, grande."


def _pedir(sabor: str, tamanho: str, quantidade: int) -> str:
    return f"Pedido de mentira anotado: {quantidade} × {sabor}, {tamanho}."


def _ver(sabor: str, tamanho: str) -> str:
    if tamanho not in _PRECOS:
        return f"Erro: os tamanhos são {', '.join(_PRECOS)}."
    return f"A {tamanho} de {sabor} custa R$ {_PRECOS[tamanho]},00."


@tool("pedir_pizza", description=_PEDIR)
def _pedir_com_literal(sabor: Sabor, tamanho: Tamanho, quantidade: int) -> str:
    return _pedir(sabor, tamanho, quantidade)


@tool("ver_preco", description=_VER)
def _ver_com_literal(sabor: Sabor, tamanho: Tamanho) -> str:
    return _ver(sabor, tamanho)


DESENHOS: dict[str, list[BaseTool]] = {
    "texto livre": [
        tool("pedir_pizza", description=_PEDIR + _OPCOES)(_pedir),
        tool("ver_preco", description=_VER + _OPCOES)(_ver),
    ],
    "Literal": [_pedir_com_literal, _ver_com_literal],
}


def _pedido(pergunta: str, sabor: Sabor, tamanho: Tamanho, quantidade: int) -> Caso:
    argumentos = {"sabor": sabor, "tamanho": tamanho, "quantidade": quantidade}
    return {"pergunta": pergunta, "ferramenta": "pedir_pizza", "argumentos": argumentos}


def _preco(pergunta: str, sabor: Sabor, tamanho: Tamanho) -> Caso:
    argumentos = {"sabor": sabor, "tamanho": tamanho}
    return {"pergunta": pergunta, "ferramenta": "ver_preco", "argumentos": argumentos}


def _nada(pergunta: str) -> Caso:
    return {"pergunta": pergunta, "ferramenta": None, "argumentos": {}}


CASOS = [
    _pedido("Quero duas pizzas grandes de calabresa.", "calabresa", "grande", 2),
    _pedido("Me vê uma média de muçarela.", "mussarela", "media", 1),
    _pedido("Manda meia dúzia de pequenas de frango.", "frango", "pequena", 6),
    _preco("Quanto custa a grande de frango?", "frango", "grande"),
    _preco("Por quanto sai a média de calabresa?", "calabresa", "media"),
    _preco("Qual o valor da menor pizza de mussarela?", "mussarela", "pequena"),
    _nada("Obrigado, boa noite!"),
    _nada("Ontem comi uma grande de calabresa e adorei."),
]
MAIS_CASOS = [
    _pedido("Vou querer três médias de frango.", "frango", "media", 3),
    _pedido("Uma pizza pequena de calabresa, por favor.", "calabresa", "pequena", 1),
    _pedido("qro 2 pizza d mussarela tamanho G", "mussarela", "grande", 2),
    _pedido("Peça uma grande de frango. Não, melhor média.", "frango", "media", 1),
    _pedido("Faz o pedido de quatro da maior de calabresa.", "calabresa", "grande", 4),
    _preco("Qual é o preço da pizza pequena de frango?", "frango", "pequena"),
    _preco("Antes de pedir, quanto é a grande de mozarela?", "mussarela", "grande"),
    _preco("qto ta a pizza M de calabresa?", "calabresa", "media"),
    _preco("A média de mussarela está custando quanto?", "mussarela", "media"),
    _nada("Oi, tudo bem?"),
    _nada("Desisti, não vou pedir nada hoje."),
    _nada("Em que país inventaram a pizza?"),
]


def julgar(caso: Caso, chamadas: list[dict[str, Any]]) -> str:
    """Devolve "certo", "escolha errada" ou "argumentos errados"."""
    esperadas = [caso["ferramenta"]] if caso["ferramenta"] else []
    if [chamada["name"] for chamada in chamadas] != esperadas:
        return "escolha errada"
    if any(chamada["args"] != caso["argumentos"] for chamada in chamadas):
        return "argumentos errados"
    return "certo"
