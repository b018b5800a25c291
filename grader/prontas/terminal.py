"""Um agente de terminal, só com a biblioteca padrão do Python.

Uso: python agente.py "Leia notas.txt e diga a hora da reunião."

Ele lê os arquivos da pasta `trabalho`, que fica ao lado dele. Por padrão, conversa com o Ollama
deste computador; para outro serviço, defina GRADER_URL, GRADER_MODELO e GRADER_CHAVE.
"""

import json
import os
import sys
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

DESCRICOES: list[dict[str, Any]] = [
    {
        "type": "function",
        "function": {
            "name": "ler_arquivo",
            "description": "Lê um arquivo de texto da pasta de trabalho e devolve o conteúdo.",
            "parameters": {
                "type": "object",
                "properties": {"nome": {"type": "string", "description": "O nome do arquivo."}},
                "required": ["nome"],
            },
        },
    }
]


def criar_leitor(pasta: Path) -> Callable[[str], str]:
    """Devolve um `ler_arquivo` que só abre os arquivos que estão diretamente nesta pasta."""

    def ler_arquivo(nome: str) -> str:
        print(f"[ferramenta] ler_arquivo({nome!r})")
        nomes = sorted(a.name for a in pasta.iterdir() if a.is_file() and not a.is_symlink())
        if nome not in nomes:
            return f"Erro: {nome} não está na pasta. Os arquivos são: {', '.join(nomes)}."
        try:
            return (pasta / nome).read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            return f"Erro: {nome} não é um texto em UTF-8. Salve-o de novo nessa codificação."

    return ler_arquivo


def cerebro(mensagens: list[dict[str, Any]]) -> Any:
    """Envia a conversa ao modelo e devolve a mensagem com que ele respondeu."""
    url = os.environ.get("GRADER_URL") or "http://localhost:11434/v1"
    modelo = os.environ.get("GRADER_MODELO") or "gemma4:e2b"
    corpo = {"model": modelo, "messages": mensagens, "tools": DESCRICOES, "temperature": 0}
    try:
        envio = urllib.request.Request(
            url.rstrip("/") + "/chat/completions",
            json.dumps(corpo).encode(),
            {"Content-Type": "application/json"},
        )
        if chave := os.environ.get("GRADER_CHAVE", "").strip():
            # Assim a chave não acompanha um redirecionamento para outro endereço.
            envio.add_unredirected_header("Authorization", f"Bearer {chave}")
        # O proxy de uma escola ou de uma empresa não alcança o seu computador.
        local = envio.host.partition(":")[0] in ("localhost", "127.0.0.1")
        cliente = urllib.request.build_opener(urllib.request.ProxyHandler({} if local else None))
        with cliente.open(envio, timeout=600) as resposta:
            return json.load(resposta)["choices"][0]["message"]
    except urllib.error.HTTPError as erro:
        variavel = {401: "GRADER_CHAVE", 403: "GRADER_CHAVE", 404: "GRADER_MODELO e GRADER_URL"}
        remedio = f" Confira {variavel[erro.code]}." if erro.code in variavel else ""
        sys.exit(f"O servidor recusou o pedido ({erro.code}): {erro.reason.rstrip('.')}.{remedio}")
    except OSError:
        sys.exit("O modelo não respondeu. Ligue o Ollama (ollama serve) ou confira GRADER_URL.")
    except (ValueError, LookupError):
        sys.exit("Não achei um modelo nesse endereço. Confira GRADER_URL, que termina em /v1.")


def rodar_no_terminal(loop: Callable[..., tuple[str, int]]) -> None:
    """Passa ao loop o pedido escrito na linha de comando e mostra a resposta."""
    if len(sys.argv) < 2:
        sys.exit('Faltou o pedido. Exemplo: python agente.py "Leia notas.txt e resuma."')
    pasta = Path(__file__).parent / "trabalho"
    pasta.mkdir(exist_ok=True)
    texto, rodadas = loop(" ".join(sys.argv[1:]), cerebro, {"ler_arquivo": criar_leitor(pasta)})
    print(f"{texto}\n(rodadas: {rodadas})")
