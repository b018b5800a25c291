"""As ferramentas e o agente de um cliente."""

import logging
from collections.abc import Callable
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    ToolErrorMiddleware,
    wrap_model_call,
)
from langchain_core.messages import ToolMessage
from langchain_core.tools import tool

from .banco import executar_sql

INSTRUCAO = "Você atende os clientes de uma loja. Responda em uma frase curta."
SEM_RESULTADO = "Erro: o resultado se perdeu."


def buscar_produtos(banco: str, termo: str) -> str:
    sql = "SELECT nome, preco, estoque FROM produtos WHERE instr(lower(nome), lower(?)) LIMIT 20"
    linhas = executar_sql(banco, sql, [termo])
    achados = (f"{nome}: R$ {preco:.2f}, {estoque} em estoque" for nome, preco, estoque in linhas)
    return "; ".join(achados) or "Nenhum produto encontrado. Tente uma palavra só."


def rastrear_pedido(banco: str, cliente: str, numero: int) -> str:
    sql = "SELECT situacao FROM pedidos WHERE numero = ? AND cliente = ?"
    if linhas := executar_sql(banco, sql, [numero, cliente]):
        return f"Situação do pedido {numero}: {linhas[0][0]}."
    return f"Erro: não achei o pedido {numero} nesta conta. Confira o número."


def avisar_da_falha(erro: Exception, pedido: Any) -> str:
    logging.getLogger("loja").error("Uma ferramenta falhou.", exc_info=erro)
    return "Erro: o sistema da loja falhou."


@wrap_model_call
def fechar_chamadas_abertas(pedido: Any, seguir: Callable[[Any], Any]) -> Any:
    """Uma conexão que cai pode deixar uma chamada sem resultado, e os serviços recusam isso."""
    respondidas = {m.tool_call_id for m in pedido.messages if m.type == "tool"}
    mensagens = []
    for mensagem in pedido.messages:
        mensagens.append(mensagem)
        for chamada in getattr(mensagem, "tool_calls", []):
            if chamada["id"] not in respondidas:
                mensagens.append(ToolMessage(SEM_RESULTADO, tool_call_id=chamada["id"]))
    return seguir(pedido.override(messages=mensagens))


def montar_assistente(llm: Any, banco: str, cliente: str, memoria: Any) -> Any:
    @tool
    def buscar(termo: str) -> str:
        """Busca produtos da loja por um pedaço do nome e informa os preços."""
        return buscar_produtos(banco, termo)

    @tool
    def rastrear(numero: int) -> str:
        """Informa a situação de um pedido do cliente, pelo número."""
        return rastrear_pedido(banco, cliente, numero)

    @tool
    def reembolsar(numero: int) -> str:
        """Devolve o dinheiro de um pedido já entregue, pelo número."""
        sql = """UPDATE pedidos SET situacao = 'reembolsado'
                 WHERE numero = ? AND cliente = ? AND situacao = 'entregue' RETURNING valor"""
        if executar_sql(banco, sql, [numero, cliente]):
            return f"Pedido {numero} reembolsado."
        return "Erro: só reembolso pedidos desta conta, entregues e ainda não reembolsados."

    travas: list[Any] = [
        ModelCallLimitMiddleware(run_limit=6, exit_behavior="error"),
        HumanInTheLoopMiddleware({"reembolsar": True}),
        ToolErrorMiddleware(avisar_da_falha),
        fechar_chamadas_abertas,
    ]
    ferramentas = [buscar, rastrear, reembolsar]
    return create_agent(
        llm, ferramentas, system_prompt=INSTRUCAO, middleware=travas, checkpointer=memoria
    )
