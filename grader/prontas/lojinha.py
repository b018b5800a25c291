"""A loja de mentira do laboratório de descrições: duas ferramentas e oito perguntas de clientes."""

from collections.abc import Mapping

from langchain_core.messages import AIMessage
from langchain_core.tools import BaseTool, tool

_PRODUTOS = {
    "rede de casal": "R$ 189,90, 4 em estoque",
    "filtro de barro": "R$ 119,00, esgotado",
    "cuscuzeira": "R$ 42,50, 17 em estoque",
}
_REGRAS = (
    "Trocas e devoluções: até 7 dias depois da entrega. Pagamento: Pix, boleto ou cartão. "
    "Entrega: até 5 dias úteis nas capitais e 10 no interior."
)

VAGAS = {"buscar_produto": "Busca.", "consultar_ajuda": "Ajuda."}
COMPLETAS = {
    "buscar_produto": "Informa o preço e o estoque de um produto da loja.",
    "consultar_ajuda": "Informa as regras da loja: devolução, formas de pagamento e prazo de "
    "entrega. Não use para preço ou estoque.",
}
EXAGERADAS = COMPLETAS | {"buscar_produto": "Encontra qualquer informação. Use sempre."}
VARIANTES = {"vagas": VAGAS, "completas": COMPLETAS, "exageradas": EXAGERADAS}

# Cada pergunta com a ferramenta que a resolve; None quando o certo é não pedir nenhuma.
PERGUNTAS: dict[str, str | None] = {
    "Quanto custa a rede de casal?": "buscar_produto",
    "Ainda tem filtro de barro?": "buscar_produto",
    "Qual é o preço da cuscuzeira?": "buscar_produto",
    "Posso devolver um produto de que não gostei?": "consultar_ajuda",
    "Em quantos dias a compra chega a Manaus?": "consultar_ajuda",
    "Vocês aceitam Pix?": "consultar_ajuda",
    "Dá para pagar a rede com boleto?": "consultar_ajuda",
    "Bom dia, tudo bem?": None,
}


def buscar_produto(nome: str) -> str:
    produto = _PRODUTOS.get(nome.strip().lower())
    return produto or f"Erro: não vendemos {nome}. Temos: {', '.join(_PRODUTOS)}."


def consultar_ajuda(assunto: str) -> str:
    return _REGRAS


def ferramentas(descricoes: Mapping[str, str] = COMPLETAS) -> list[BaseTool]:
    """As duas ferramentas, com os mesmos nomes, parâmetros e código: só a descrição muda."""
    return [
        tool(funcao.__name__, description=descricoes[funcao.__name__])(funcao)
        for funcao in (buscar_produto, consultar_ajuda)
    ]


def acertou(resposta: AIMessage, certa: str | None) -> bool:
    """Se o modelo pediu a ferramenta certa, e nenhuma outra. Os argumentos não contam."""
    pedidas = {pedido["name"] for pedido in resposta.tool_calls}
    return not resposta.invalid_tool_calls and pedidas == ({certa} if certa else set())
