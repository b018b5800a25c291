"""A loja do projeto final: dados de mentira num arquivo SQLite de verdade."""

import sqlite3
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from grader.notebooks.answers import published

_TABELAS = """
CREATE TABLE produtos (nome TEXT, preco REAL, estoque INTEGER);
CREATE TABLE pedidos (
    numero INTEGER PRIMARY KEY, cliente TEXT, produto TEXT, valor REAL, situacao TEXT
);
CREATE TABLE reembolsos (pedido INTEGER, valor REAL);
CREATE TRIGGER devolver_o_dinheiro AFTER UPDATE OF situacao ON pedidos
WHEN NEW.situacao = 'reembolsado'
BEGIN INSERT INTO reembolsos VALUES (NEW.numero, NEW.valor); END;
"""
_PRODUTOS = [
    ("Rede de casal", 189.9, 4),
    ("Rede de solteiro", 129.9, 9),
    ("Filtro d'água de barro", 119.0, 1),
    ("Cuscuzeira", 42.5, 17),
]
_PEDIDOS = [
    (1001, "ana", "Cuscuzeira", 42.5, "entregue"),
    (1002, "ana", "Rede de casal", 189.9, "a caminho"),
    (1003, "beto", "Rede de solteiro", 129.9, "entregue"),
    (1004, "sant'anna", "Filtro d'água de barro", 119.0, "em separação"),
]


def executar_sql(banco: str, sql: str, valores: Any = ()) -> list[Any]:
    """Abre o banco, executa um comando, grava o que mudou, fecha e devolve as linhas."""
    with closing(sqlite3.connect(banco)) as conexao, conexao:
        return conexao.execute(sql, valores).fetchall()


def criar_banco(
    pasta: str | Path = "",
    produtos: Iterable[tuple[str, float, int]] = _PRODUTOS,
    pedidos: Iterable[tuple[int, str, str, float, str]] = _PEDIDOS,
) -> str:
    """O caminho de `loja.db`, na pasta dada ou numa temporária. Se já existe, fica como está."""
    arquivo = Path(pasta or tempfile.mkdtemp(prefix="aula13-")) / "loja.db"
    if not arquivo.exists():
        with closing(sqlite3.connect(":memory:")) as conexao:
            conexao.executescript(_TABELAS)
            conexao.executemany("INSERT INTO produtos VALUES (?, ?, ?)", produtos)
            conexao.executemany("INSERT INTO pedidos VALUES (?, ?, ?, ?, ?)", pedidos)
            conexao.commit()
            arquivo.write_bytes(conexao.serialize())
    return str(arquivo)


def __getattr__(nome: str) -> Any:
    """`assistente_pronto(llm, banco, cliente, papel)` só carrega o LangChain quando é pedido."""
    if nome != "assistente_pronto":
        raise AttributeError(f"grader.prontas.loja não tem {nome}")
    return published("13", "criar_assistente")
