"""A linha de comando: `python -m loja cadastrar ana` e `python -m loja servir`."""

import argparse
import getpass
import os
import sqlite3
import sys

from .banco import preparar_banco
from .contas import cadastrar

MENOR_SENHA, MENOR_SEGREDO = 8, 16


def exigir(nome: str, explicacao: str) -> str:
    return os.environ.get(nome) or sys.exit(f"Falta a variável {nome}: {explicacao}.")


def abrir_banco() -> str:
    pasta = os.environ.get("LOJA_DADOS") or "dados"
    try:
        return preparar_banco(pasta)
    except (OSError, sqlite3.Error) as erro:
        sys.exit(f"Não consegui criar o banco em {pasta} ({erro}). Mude LOJA_DADOS.")


def criar_conta(nome: str, papel: str) -> None:
    if not nome.isidentifier():  # Ele vai no endereço das aprovações.
        sys.exit("Use no nome só letras, algarismos e _, e comece por uma letra.")
    senha = getpass.getpass("Senha: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\n")
    if len(senha) < MENOR_SENHA:
        sys.exit(f"A senha precisa de pelo menos {MENOR_SENHA} caracteres.")
    cadastrar(abrir_banco(), nome, papel, senha)
    print(f"{nome} já pode entrar, como {papel}.")


def servir(porta: int) -> None:
    url = exigir("MODELO_URL", "o endereço do modelo, como http://127.0.0.1:11434/v1")
    modelo = exigir("MODELO_NOME", "o nome do modelo nesse serviço")
    segredo = exigir("LOJA_SEGREDO", "o segredo com que o fornecedor assina os avisos")
    if len(segredo) < MENOR_SEGREDO:
        sys.exit(f"LOJA_SEGREDO precisa de pelo menos {MENOR_SEGREDO} caracteres.")
    if not 0 <= porta <= 65535:
        sys.exit("A porta vai de 1 a 65535. Com 0, o sistema escolhe uma livre.")

    # Só agora, porque demoram a carregar.
    import uvicorn
    from langchain_openai import ChatOpenAI

    from . import pecas
    from .app import criar_app

    chave = os.environ.get("MODELO_CHAVE") or "sem-chave"
    llm = ChatOpenAI(
        base_url=url, model=modelo, api_key=chave, temperature=0, timeout=600, max_retries=1
    )
    app = criar_app(llm, abrir_banco(), segredo.encode(), pecas)
    uvicorn.run(app, host="127.0.0.1", port=porta)


def main() -> None:
    linha = argparse.ArgumentParser(prog="python -m loja")
    comandos = linha.add_subparsers(dest="comando", required=True)
    conta = comandos.add_parser("cadastrar", help="cria uma conta, ou troca a senha e o papel dela")
    conta.add_argument("nome")
    conta.add_argument("--papel", choices=["cliente", "atendente"], default="cliente")
    servidor = comandos.add_parser("servir", help="põe o serviço no ar, só para este computador")
    servidor.add_argument("--porta", type=int, default=8000)
    pedido = linha.parse_args()
    if pedido.comando == "cadastrar":
        criar_conta(pedido.nome, pedido.papel)
    else:
        servir(pedido.porta)


if __name__ == "__main__":
    main()
