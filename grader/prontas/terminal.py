"""Um agente de terminal, só com a biblioteca padrão do Python.

Uso: python agente.py "Leia notas.txt e diga a hora da reunião."

Ele lê os arquivos da pasta `trabalho`, que fica ao lado dele. Usa o modelo de GRADER_URL,
GRADER_MODELO e GRADER_CHAVE; sem elas, o que você escolheu no curso, ou o Ollama deste computador.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.errors import CourseError
from grader.model.standalone import WHERE_TO_CHANGE, ask_service, configured_service, printable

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


def rodar_no_terminal(loop: Callable[..., tuple[str, int]], pasta_do_curso: str) -> None:
    """Passa ao loop o pedido escrito na linha de comando e mostra a resposta."""
    if len(sys.argv) < 2:
        sys.exit('Faltou o pedido. Exemplo: python agente.py "Leia notas.txt e resuma."')
    pasta = Path(__file__).parent / "trabalho"
    pasta.mkdir(exist_ok=True)

    def cerebro(mensagens: list[dict[str, Any]]) -> Any:
        """Envia a conversa ao modelo, por HTTP, e devolve a mensagem com que ele respondeu."""
        corpo = {"messages": mensagens, "tools": DESCRICOES, "temperature": 0}
        return ask_service(servico, corpo)["choices"][0]["message"]

    try:
        servico = configured_service(pasta_do_curso)
        texto, rodadas = loop(" ".join(sys.argv[1:]), cerebro, {"ler_arquivo": criar_leitor(pasta)})
    except CourseError as erro:
        sys.exit(printable(f"{erro}\n{WHERE_TO_CHANGE}"))
    except KeyboardInterrupt:
        sys.exit("\nInterrompido.")
    print(printable(f"{texto}\n(rodadas: {rodadas})"))
