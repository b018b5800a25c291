"""O atendimento da loja na aula 17: uma conversa comprida e um painel com cem ferramentas."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel

from grader.notebooks.answers import published
from grader.text import without_accents

_CADASTROS = [
    "boleto", "brinde", "carrinho", "cartão", "cupom", "desconto", "endereço", "estoque",
    "fornecedor", "frete", "lote", "orçamento", "pagamento", "pedido", "preço", "produto",
    "recibo", "reembolso", "seguro", "vendedor",
]  # fmt: skip
_ACOES = {
    "consultar": ("Mostra a situação de um {}, pelo número.", "O {} {} está em análise."),
    "criar": ("Abre um {} novo, com o número dado.", "O {} {} foi criado."),
    "cancelar": ("Cancela um {} em aberto, pelo número.", "O {} {} foi cancelado."),
    "imprimir": ("Manda um {} para a impressora, pelo número.", "O {} {} foi impresso."),
    "arquivar": ("Guarda um {} antigo no arquivo, pelo número.", "O {} {} foi arquivado."),
}

# As respostas dos exercícios 2, 3 e 4, com os mesmos parâmetros.
memoria_pronta: Callable[..., Any] = published("17", "ferramentas_de_memoria")
aparar_pronto: Callable[..., Any] = published("17", "aparar_historico")
escolher_pronto: Callable[..., Any] = published("17", "escolher_ferramentas")


@dataclass
class LoginPronto:
    cliente: str


@contextmanager
def agente_em_disco(llm: Any, arquivo: str, instrucoes: str) -> Iterator[Any]:
    """Um agente novo, sem ferramentas, que guarda as conversas em `arquivo`."""
    from langchain.agents import create_agent
    from langgraph.checkpoint.sqlite import SqliteSaver

    with SqliteSaver.from_conn_string(arquivo) as memoria:
        yield create_agent(llm, [], system_prompt=instrucoes, checkpointer=memoria)


def conversa_da_ana() -> list[BaseMessage]:
    """Uma conversa escrita para a aula, com dois pedidos de ferramenta na mesma mensagem."""
    pedidos = [{"name": "rastrear", "args": {"numero": n}, "id": f"call_{n}"} for n in (1001, 1002)]
    return [
        SystemMessage("Você atende numa loja. Responda em uma frase curta."),
        HumanMessage("Oi! Só posso receber entregas depois das 18h."),
        AIMessage("Combinado."),
        HumanMessage("Como estão os pedidos 1001 e 1002?"),
        AIMessage("", tool_calls=pedidos),
        ToolMessage("entregue", tool_call_id="call_1001"),
        ToolMessage("a caminho", tool_call_id="call_1002"),
        AIMessage("O 1001 foi entregue, e o 1002 está a caminho."),
        HumanMessage("A partir de que horas eu disse que posso receber?"),
    ]


def painel_da_loja() -> list[BaseTool]:
    """Cinco ações para cada um de vinte cadastros. São de mentira: só devolvem uma frase."""
    return [_ferramenta(acao, cadastro) for cadastro in _CADASTROS for acao in _ACOES]


class _Numero(BaseModel):
    numero: int


def _ferramenta(acao: str, cadastro: str) -> BaseTool:
    descricao, resposta = _ACOES[acao]
    return StructuredTool(
        name=f"{acao}_{without_accents(cadastro)}",
        description=descricao.format(cadastro),
        args_schema=_Numero,
        func=lambda numero: resposta.format(cadastro, numero),
    )
