"""As tabelas da loja, com dados de exemplo."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

ESQUEMA = """
BEGIN;
PRAGMA user_version = 1;
CREATE TABLE produtos (nome TEXT PRIMARY KEY, preco REAL, estoque INTEGER);
CREATE TABLE pedidos (
    numero INTEGER PRIMARY KEY, cliente TEXT, produto TEXT, valor REAL, situacao TEXT
);
CREATE TABLE usuarios (nome TEXT PRIMARY KEY, papel TEXT, sal BLOB, senha BLOB);
CREATE TABLE sessoes (resumo TEXT PRIMARY KEY, nome TEXT, expira REAL);
CREATE TABLE avisos (id TEXT PRIMARY KEY);
CREATE TABLE decisoes (pausa TEXT PRIMARY KEY, quem TEXT);

INSERT INTO produtos VALUES
    ('Rede de casal', 189.9, 4), ('Rede de solteiro', 129.9, 9), ('Cuscuzeira', 42.5, 17);
INSERT INTO pedidos VALUES
    (1001, 'ana', 'Cuscuzeira', 42.5, 'entregue'),
    (1002, 'ana', 'Rede de casal', 189.9, 'a caminho'),
    (1003, 'beto', 'Rede de solteiro', 129.9, 'entregue'),
    (1005, 'ana', 'Rede de casal', 189.9, 'entregue');
-- Sem senha, ninguém entra nestas contas.
INSERT INTO usuarios (nome, papel) VALUES
    ('ana', 'cliente'), ('beto', 'cliente'), ('carla', 'atendente');
COMMIT;
"""


def executar_sql(banco: str, sql: str, valores: Any = ()) -> list[Any]:
    """Uma conexão por comando, porque cada pedido HTTP pode rodar numa thread diferente."""
    with closing(sqlite3.connect(banco)) as conexao, conexao:
        return conexao.execute(sql, valores).fetchall()


def preparar_banco(pasta: str | Path) -> str:
    """O caminho de `loja.db` nessa pasta. Se ele já existe, fica como está."""
    arquivo = Path(pasta, "loja.db")
    if not arquivo.exists():
        arquivo.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(arquivo)) as conexao:
            conexao.executescript(ESQUEMA)
    return str(arquivo)
