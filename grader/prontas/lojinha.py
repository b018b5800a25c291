"""A loja de mentira do laboratório de descrições: três ferramentas e oito perguntas de clientes."""

from collections.abc import Mapping

from langchain_core.tools import BaseTool, tool

_PRODUTOS = {
    "rede de casal": "R$ 189,90, 4 em estoque",
    "filtro de barro": "R$ 119,00, esgotado",
    "cuscuzeira": "R$ 42,50, 17 em estoque",
}
_PEDIDOS = {1042: "em separação", 1077: "saiu para entrega"}
_REGRAS = (
    "Trocas e devoluções: até 7 dias depois da entrega. Pagamento: Pix, boleto ou cartão. "
    "Entrega: até 5 dias úteis nas capitais e 10 no interior."
)

VAGAS = {
    "buscar_produto": "Busca.",
    "consultar_pedido": "Consulta.",
    "consultar_regras": "Regras.",
}
COMPLETAS = {
    "buscar_produto": "Busca um produto da loja pelo nome e devolve o preço e o estoque. Use "
    "quando o cliente perguntar quanto custa um produto ou se ainda tem.",
    "consultar_pedido": "Devolve a situação de uma compra já feita, pelo número, como 2001. Use "
    "quando o cliente perguntar onde está a compra dele. Não use se ele não der o número.",
    "consultar_regras": "Devolve as regras da loja sobre um assunto. Use quando o cliente "
    "perguntar sobre trocas, devoluções, formas de pagamento ou prazos de entrega.",
}
EXAGERADAS = COMPLETAS | {
    "buscar_produto": "A melhor ferramenta da loja: encontra qualquer informação. Use sempre, "
    "para qualquer pergunta do cliente.",
}
VARIANTES = {"vagas": VAGAS, "completas": COMPLETAS, "exageradas": EXAGERADAS}

# Cada pergunta com a ferramenta que a resolve; None quando o certo é não pedir nenhuma.
PERGUNTAS: dict[str, str | None] = {
    "Quanto custa a rede de casal?": "buscar_produto",
    "Ainda tem filtro de barro?": "buscar_produto",
    "Cadê a minha compra 1042?": "consultar_pedido",
    "O 1077 já saiu para entrega?": "consultar_pedido",
    "Posso devolver um produto de que não gostei?": "consultar_regras",
    "Em quantos dias um pedido chega a Manaus?": "consultar_regras",
    "Vocês aceitam Pix?": "consultar_regras",
    "Obrigado, era só isso!": None,
}


def buscar_produto(nome: str) -> str:
    produto = _PRODUTOS.get(nome.strip().lower())
    return produto or f"Erro: não vendemos {nome}. Temos: {', '.join(_PRODUTOS)}."


def consultar_pedido(numero: int) -> str:
    return _PEDIDOS.get(numero, f"Erro: não existe o pedido {numero}.")


def consultar_regras(assunto: str) -> str:
    return _REGRAS


def ferramentas(descricoes: Mapping[str, str] = COMPLETAS) -> list[BaseTool]:
    """As três ferramentas, com os mesmos nomes, parâmetros e código: só a descrição muda."""
    return [
        tool(funcao.__name__, description=descricoes[funcao.__name__])(funcao)
        for funcao in (buscar_produto, consultar_pedido, consultar_regras)
    ]
