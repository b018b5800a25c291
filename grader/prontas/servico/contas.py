"""Senhas e sessões. O banco só guarda os resumos delas."""

import hashlib
import hmac
import secrets
import time

from .banco import executar_sql

SEGUNDOS_DE_SESSAO = 8 * 60 * 60


def resumo_da_senha(senha: str, sal: bytes) -> bytes:
    """Lento de propósito: senha de gente se adivinha, e cada palpite tem de custar caro."""
    return hashlib.scrypt(senha.encode(), salt=sal, n=2**14, r=8, p=5)


def cadastrar(banco: str, nome: str, papel: str, senha: str) -> None:
    """Cria a conta ou troca a senha e o papel, e encerra as sessões abertas."""
    sal = secrets.token_bytes(16)
    conta = [nome, papel, sal, resumo_da_senha(senha, sal)]
    executar_sql(banco, "INSERT OR REPLACE INTO usuarios VALUES (?, ?, ?, ?)", conta)
    executar_sql(banco, "DELETE FROM sessoes WHERE nome = ?", [nome])


def senha_confere(banco: str, nome: str, senha: str) -> bool:
    sql = "SELECT sal, senha FROM usuarios WHERE nome = ? AND senha IS NOT NULL"
    # Um nome desconhecido demora o mesmo, para o relógio não contar quem tem conta.
    [(sal, guardado)] = executar_sql(banco, sql, [nome]) or [(b"", b"")]
    return hmac.compare_digest(resumo_da_senha(senha, sal), guardado)


def abrir_sessao(banco: str, nome: str) -> str:
    token = secrets.token_urlsafe(32)
    sessao = [hashlib.sha256(token.encode()).hexdigest(), nome, time.time() + SEGUNDOS_DE_SESSAO]
    executar_sql(banco, "INSERT INTO sessoes VALUES (?, ?, ?)", sessao)
    return token
