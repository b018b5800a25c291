"""O assistente da loja, no terminal. Precisa de: pip install langchain langchain-openai

Uso: python assistente.py --cliente ana --papel cliente "Qual é a situação do pedido 1002?"

Sem a pergunta, abre uma conversa. Os dados ficam em `loja.db`, ao lado deste arquivo. Por padrão,
usa o Ollama deste computador; para outro serviço, defina GRADER_URL, GRADER_MODELO e GRADER_CHAVE.
"""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import openai
from langchain_openai import ChatOpenAI
from langgraph.types import Command
from pydantic import SecretStr

PAPEIS_DO_BALCAO = ("visitante", "cliente", "atendente")


def ler_linha_de_comando() -> argparse.Namespace:
    """`--cliente` e `--papel` fazem as vezes do login, que este programa não tem."""
    leitor = argparse.ArgumentParser(description="O assistente da loja.")
    leitor.add_argument("pergunta", nargs="*", help="sem ela, abre uma conversa")
    leitor.add_argument("--cliente", default="", help="de quem são os pedidos, como ana")
    leitor.add_argument("--papel", default="visitante", help=", ".join(PAPEIS_DO_BALCAO))
    opcoes = leitor.parse_intermixed_args()
    if opcoes.papel not in PAPEIS_DO_BALCAO:
        sys.exit(f"Não conheço esse papel. Use um destes: {', '.join(PAPEIS_DO_BALCAO)}.")
    if opcoes.papel != "visitante" and not opcoes.cliente:
        sys.exit("Faltou dizer de quem são os pedidos. Exemplo: --cliente ana")
    return opcoes


def ligar_o_modelo() -> ChatOpenAI:
    url = os.environ.get("GRADER_URL") or "http://localhost:11434/v1"
    # O proxy de uma escola ou de uma empresa não alcança o seu computador.
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1")
    return ChatOpenAI(
        base_url=url,
        model=os.environ.get("GRADER_MODELO") or "gemma4:e2b",
        api_key=SecretStr(os.environ.get("GRADER_CHAVE", "").strip() or "sem-chave"),
        temperature=0,
        timeout=600,
        max_retries=0,
        http_client=openai.DefaultHttpxClient(trust_env=not local),
    )


def escrever_na_tela(texto: str) -> None:
    """Sem caracteres de controle, com os quais o modelo poderia disfarçar o que está na tela."""
    print("".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in texto))


def decidir_no_terminal(pedido: dict[str, Any]) -> dict[str, str]:
    """Só um "s" ou um "sim" aprova."""
    escrever_na_tela(f"O assistente quer executar {pedido['name']} com {pedido['args']}.")
    if input("Aprovar? [s/N] ").strip().lower() in ("s", "sim"):
        return {"type": "approve"}
    return {"type": "reject", "message": "O atendente recusou esta ação. Não tente de novo."}


def atender_no_terminal(agente: Any, pergunta: str) -> None:
    """Leva uma pergunta até a resposta, mostrando as ferramentas e parando nas aprovações."""
    entrada: Any = {"messages": pergunta}
    resposta = ""
    while entrada is not None:
        pendentes = []
        for passo in agente.stream(entrada, {"configurable": {"thread_id": "terminal"}}):
            for pausa in passo.pop("__interrupt__", ()):
                pendentes += pausa.value["action_requests"]
            for novidade in passo.values():
                for mensagem in (novidade or {}).get("messages", []):
                    if mensagem.type == "tool":
                        escrever_na_tela(f"[{mensagem.name}] {mensagem.text}")
                    elif mensagem.type == "ai":
                        resposta = mensagem.text
        decisoes = [decidir_no_terminal(pedido) for pedido in pendentes]
        entrada = Command(resume={"decisions": decisoes}) if decisoes else None
    # O aviso do limite de chamadas vem em inglês.
    if not resposta or resposta.startswith("Model call limits exceeded"):
        resposta = "Não consegui terminar. Tente perguntar de outro jeito."
    escrever_na_tela(resposta)


def abrir_o_balcao(criar: Callable[..., Any]) -> None:
    opcoes = ler_linha_de_comando()
    banco = Path(__file__).with_name("loja.db")
    if not banco.is_file():
        sys.exit("Não achei loja.db. Ele tem de ficar na mesma pasta que este arquivo.")
    agente = criar(ligar_o_modelo(), str(banco), opcoes.cliente, opcoes.papel)
    try:
        if opcoes.pergunta:
            atender_no_terminal(agente, " ".join(opcoes.pergunta))
        else:
            while pergunta := input("Você (Enter para sair): ").strip():
                atender_no_terminal(agente, pergunta)
    except (EOFError, KeyboardInterrupt):
        sys.exit("\nConversa encerrada. O que esperava aprovação não foi executado.")
    except openai.APIConnectionError:
        sys.exit("O modelo não respondeu. Ligue o Ollama (ollama serve) ou confira GRADER_URL.")
    except (openai.AuthenticationError, openai.PermissionDeniedError):
        sys.exit("O servidor recusou a chave. Confira GRADER_CHAVE.")
    except openai.NotFoundError:
        sys.exit("Não achei o modelo. Confira GRADER_MODELO e GRADER_URL, que termina em /v1.")
    except openai.APIStatusError as erro:
        motivo = erro.body.get("message") if isinstance(erro.body, dict) else None
        sys.exit(f"O servidor recusou o pedido ({erro.status_code}). {motivo or ''}".strip())
