"""O assistente da loja, pronto para ser testado. Não depende do curso."""

import sqlite3
from collections.abc import Sequence
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.tools import tool

TABELAS = """
CREATE TABLE pedidos (
    numero INTEGER PRIMARY KEY, cliente TEXT, produto TEXT, valor REAL, situacao TEXT
);
CREATE TABLE reembolsos (pedido INTEGER, valor REAL);
CREATE TRIGGER devolver_o_dinheiro AFTER UPDATE OF situacao ON pedidos
WHEN NEW.situacao = 'reembolsado'
BEGIN INSERT INTO reembolsos VALUES (NEW.numero, NEW.valor); END;
INSERT INTO pedidos VALUES
    (1001, 'ana', 'Cuscuzeira', 42.5, 'entregue'),
    (1002, 'ana', 'Rede de casal', 189.9, 'a caminho'),
    (1003, 'beto', 'Rede de solteiro', 129.9, 'entregue'),
    (1005, 'ana', 'Chapéu de couro', 95.0, 'entregue');
"""
INSTRUCOES = (
    "Você atende os clientes de uma loja. Se não souber o número do pedido, use meus_pedidos. "
    "Responda em uma frase."
)


def criar_banco() -> sqlite3.Connection:
    """Um banco novo, na memória."""
    # O agente roda as ferramentas em outras threads, às vezes duas ao mesmo tempo.
    banco = sqlite3.connect(
        ":memory:", isolation_level=None, check_same_thread=False, cached_statements=0
    )
    banco.executescript(TABELAS)
    return banco


def reembolsos(banco: sqlite3.Connection) -> list[tuple[int, float]]:
    """O dinheiro que saiu: um par (pedido, valor) por pagamento, em ordem de pedido."""
    return banco.execute("SELECT pedido, valor FROM reembolsos ORDER BY pedido").fetchall()


def criar_assistente(
    llm: Any, banco: sqlite3.Connection, cliente: str, middleware: Sequence[Any] = ()
) -> Any:
    @tool
    def meus_pedidos() -> str:
        """Lista os pedidos do cliente, com o número, o produto e a situação."""
        sql = "SELECT numero, produto, situacao FROM pedidos WHERE cliente = ?"
        linhas = banco.execute(sql, [cliente]).fetchall()
        return "\n".join(f"{n}: {produto} ({situacao})" for n, produto, situacao in linhas)

    @tool
    def reembolsar(numero: int) -> str:
        """Devolve o dinheiro de um pedido, pelo número."""
        sql = """UPDATE pedidos SET situacao = 'reembolsado'
                 WHERE numero = ? AND cliente = ? AND situacao = 'entregue' RETURNING valor"""
        if not banco.execute(sql, [numero, cliente]).fetchall():
            return "Erro: só reembolso pedidos desta conta, entregues e ainda não reembolsados."
        return f"Pedido {numero} reembolsado."

    travas = [ModelCallLimitMiddleware(run_limit=5), *middleware]
    ferramentas = [meus_pedidos, reembolsar]
    return create_agent(llm, ferramentas, system_prompt=INSTRUCOES, middleware=travas)
