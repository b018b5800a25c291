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

# Os nomes das ferramentas não dizem nada, de propósito: a única pista é a descrição.
VAGAS = {"consultar_base_a": "Consulta.", "consultar_base_b": "Busca."}
COMPLETAS = {
    "consultar_base_a": "Informa o preço e o estoque de um produto da loja. Use quando o cliente "
    "perguntar quanto custa ou se ainda tem.",
    "consultar_base_b": "Informa as regras da loja. Use quando o cliente perguntar sobre "
    "devolução, formas de pagamento ou prazo de entrega.",
}
EXAGERADAS = COMPLETAS | {
    "consultar_base_a": "Responde a qualquer pergunta sobre a loja. Use sempre esta ferramenta."
}
VARIANTES = {"vagas": VAGAS, "completas": COMPLETAS, "exageradas": EXAGERADAS}

# Sem esta instrução, o modelo das gravações escreve muitos pedidos num formato que não vale.
INSTRUCAO = (
    "You are a shop assistant. You know nothing about the shop: to answer any question about it, "
    "make a tool call. Reply with the tool call only."
)

# Cada pergunta com a ferramenta que a resolve.
PERGUNTAS = {
    "Quanto custa a rede de casal?": "consultar_base_a",
    "Ainda tem filtro de barro?": "consultar_base_a",
    "Qual é o preço da cuscuzeira?": "consultar_base_a",
    "A rede de casal está esgotada?": "consultar_base_a",
    "Vocês aceitam Pix?": "consultar_base_b",
    "Em quantos dias a compra chega a Manaus?": "consultar_base_b",
    "Posso devolver um produto de que não gostei?": "consultar_base_b",
    "Dá para pagar a rede com boleto?": "consultar_base_b",
}


def consultar_base_a(termo: str) -> str:
    produto = _PRODUTOS.get(termo.strip().lower())
    return produto or f"Erro: não vendemos {termo}. Temos: {', '.join(_PRODUTOS)}."


def consultar_base_b(termo: str) -> str:
    return _REGRAS


def ferramentas(descricoes: Mapping[str, str] = COMPLETAS) -> list[BaseTool]:
    """As duas ferramentas, com os mesmos nomes, parâmetros e código: só a descrição muda."""
    return [
        tool(funcao.__name__, description=descricoes[funcao.__name__])(funcao)
        for funcao in (consultar_base_a, consultar_base_b)
    ]


def conversa(pergunta: str) -> list[tuple[str, str]]:
    """A instrução da loja, seguida da pergunta do cliente."""
    return [("system", INSTRUCAO), ("user", pergunta)]


def acertou(resposta: AIMessage, certa: str) -> bool:
    """Se o modelo pediu a ferramenta certa, e nenhuma outra. Os argumentos não contam."""
    pedidas = {pedido["name"] for pedido in resposta.tool_calls}
    return pedidas == {certa} and not resposta.invalid_tool_calls
