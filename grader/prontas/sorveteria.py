"""A rede de sorveterias da aula 15: dados de mentira num arquivo SQLite de verdade."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from grader.notebooks.answers import published

_TABELAS = """
CREATE TABLE filiais (id INTEGER PRIMARY KEY, cidade TEXT, uf TEXT);
CREATE TABLE saidas (dia TEXT, filial_id INTEGER REFERENCES filiais, sabor TEXT, qtd_potes INTEGER);
CREATE TABLE folha (nome TEXT, filial_id INTEGER REFERENCES filiais, salario REAL);
"""
_FILIAIS = [(11, "Belém", "PA"), (24, "Santarém", "PA"), (37, "Recife", "PE"), (42, "Natal", "RN")]
_SABORES = ["cupuaçu", "tapioca", "graviola", "bacuri", "mangaba"]
_FOLHA = [("Iara", 11, 5200.0), ("Caio", 24, 2900.0), ("Dora", 37, 4100.0), ("Edu", 42, 2750.0)]
_RESPOSTAS = {
    "descrever_pronto": "descrever_tabelas",
    "abrir_pronto": "abrir_protegido",
    "prazo_pronto": "dar_prazo",
    "consultar_pronto": "criar_consultar",
}


def criar_sorveteria() -> str:
    """O caminho de um `sorveteria.db` novo, numa pasta temporária, com as vendas de um mês."""
    saidas = [
        (f"2026-03-{dia:02}", filial, sabor, 1 + (dia * filial + 7 * posicao) % (17 - 2 * posicao))
        for dia in range(1, 32)
        for filial, _, _ in _FILIAIS
        for posicao, sabor in enumerate(_SABORES)
    ]
    arquivo = Path(tempfile.mkdtemp(prefix="aula15-")) / "sorveteria.db"
    with closing(sqlite3.connect(":memory:")) as conexao:
        conexao.executescript(_TABELAS)
        conexao.executemany("INSERT INTO filiais VALUES (?, ?, ?)", _FILIAIS)
        conexao.executemany("INSERT INTO saidas VALUES (?, ?, ?, ?)", saidas)
        conexao.executemany("INSERT INTO folha VALUES (?, ?, ?)", _FOLHA)
        conexao.commit()
        arquivo.write_bytes(conexao.serialize())
    return str(arquivo)


def __getattr__(nome: str) -> Any:
    """As respostas da aula, para as demonstrações. Cada uma só é carregada quando pedida."""
    if nome not in _RESPOSTAS:
        raise AttributeError(f"grader.prontas.sorveteria não tem {nome}")
    return published("15", _RESPOSTAS[nome])
