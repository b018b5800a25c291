"""O assistente da loja, no terminal. Precisa de: pip install langchain langchain-openai

Uso: python assistente.py --cliente ana --papel cliente "Qual é a situação do pedido 1002?"

Sem a pergunta, abre uma conversa. Os dados ficam em `loja.db`, ao lado deste arquivo. Usa o modelo
de GRADER_URL, GRADER_MODELO e GRADER_CHAVE; sem elas, o que você escolheu no curso, ou o Ollama
deste computador.
"""

import argparse
import json
import sys
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx
from langgraph.types import Command

from grader.errors import CourseError
from grader.model.service import LiveService
from grader.model.standalone import WHERE_TO_CHANGE, ask_service, configured_service, printable
from grader.model.transport import chat_client, errors_unwrapped
from grader.text import summary_of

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


def ligar_o_modelo(servico: LiveService) -> Any:
    """Um `ChatOpenAI` cujos pedidos passam por `ask_service`, que espera e explica as falhas."""

    def enviar(pedido: httpx.Request) -> httpx.Response:
        with errors_unwrapped():
            resposta = ask_service(servico, json.loads(pedido.content))
        for chamada in resposta["choices"][0]["message"].get("tool_calls", []):
            funcao = chamada["function"]
            funcao["arguments"] = sem_inteiros_enormes(funcao["arguments"])
        return httpx.Response(200, json=resposta)

    llm = chat_client(servico.model, servico.url, httpx.MockTransport(enviar))
    llm.disable_streaming = True
    return llm


def sem_inteiros_enormes(argumentos: str) -> str:
    """A memória do agente só aceita um número do tamanho de um código de barras como texto."""
    try:
        lidos = json.loads(argumentos, parse_int=lambda n: int(n) if len(n) < 19 else n)
    except ValueError:
        return argumentos
    return json.dumps(lidos, ensure_ascii=False)


def escrever_na_tela(texto: str) -> None:
    print(printable(texto))


def decidir_no_terminal(pedido: dict[str, Any]) -> dict[str, str]:
    """Só um "s" ou um "sim" aprova."""
    escrever_na_tela(f"O assistente quer executar {pedido['name']} com {pedido['args']}.")
    if input("Aprovar? [s/N] ").strip().lower() in ("s", "sim"):
        return {"type": "approve"}
    return {"type": "reject", "message": "O atendente recusou esta ação. Não tente de novo."}


def depois_da_pergunta(mensagens: list[Any]) -> list[Any]:
    """Cada passo do agente traz a conversa inteira, com o que já foi mostrado."""
    perguntas = [n for n, mensagem in enumerate(mensagens) if mensagem.type == "human"]
    return mensagens[max(perguntas, default=-1) + 1 :]


def atender_no_terminal(agente: Any, pergunta: str, conversa: str) -> None:
    """Leva uma pergunta até a resposta, mostrando as ferramentas e parando nas aprovações."""
    config = {"configurable": {"thread_id": conversa}}
    entrada: Any = {"messages": pergunta}
    resposta, vistas = "", set()
    while entrada is not None:
        pendentes = []
        for estado in agente.stream(entrada, config, stream_mode="values"):
            for pausa in estado.get("__interrupt__", ()):
                pendentes += pausa.value["action_requests"]
            for mensagem in depois_da_pergunta(estado.get("messages", [])):
                if mensagem.type == "ai":
                    resposta = mensagem.text
                elif mensagem.id not in vistas:
                    vistas.add(mensagem.id)
                    escrever_na_tela(f"[{mensagem.name}] {mensagem.text}")
        decisoes = [decidir_no_terminal(pedido) for pedido in pendentes]
        entrada = Command(resume={"decisions": decisoes}) if decisoes else None
    # O aviso do limite de chamadas vem em inglês.
    if not resposta or resposta.startswith("Model call limits exceeded"):
        resposta = "Não consegui terminar. Tente perguntar de outro jeito."
    escrever_na_tela(resposta)


def conversar_no_terminal(agente: Any) -> None:
    """Uma pergunta que falha não encerra o programa."""
    conversa = str(uuid.uuid4())
    while pergunta := input("Você (Enter para sair): ").strip():
        try:
            atender_no_terminal(agente, pergunta, conversa)
        except CourseError as erro:
            escrever_na_tela(str(erro))
        except EOFError:
            raise
        except Exception as erro:
            # A conversa pode ter ficado com uma chamada sem resposta, que um serviço recusaria.
            conversa = str(uuid.uuid4())
            escrever_na_tela(f"O assistente falhou ({summary_of(erro)}). Comecei outra conversa.")


def abrir_o_balcao(criar: Callable[..., Any], pasta_do_curso: str) -> None:
    opcoes = ler_linha_de_comando()
    banco = Path(__file__).with_name("loja.db")
    if not banco.is_file():
        sys.exit("Não achei loja.db. Ele tem de ficar na mesma pasta que este arquivo.")
    try:
        llm = ligar_o_modelo(configured_service(pasta_do_curso))
        agente = criar(llm, str(banco), opcoes.cliente, opcoes.papel)
        if opcoes.pergunta:
            atender_no_terminal(agente, " ".join(opcoes.pergunta), str(uuid.uuid4()))
        else:
            conversar_no_terminal(agente)
    except (EOFError, KeyboardInterrupt):
        sys.exit("\nConversa encerrada. O que esperava aprovação não foi executado.")
    except CourseError as erro:
        sys.exit(printable(f"{erro}\n{WHERE_TO_CHANGE}"))
