"""Serve por stdio, em outro processo, um servidor MCP escrito numa célula do notebook."""

import inspect
import sys
import textwrap
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mcp import ClientSession, McpError, StdioServerParameters, stdio_client
from mcp.types import CONNECTION_CLOSED

from grader.errors import CourseError, ungrouped
from grader.text import clip

_PROGRAMA = """\
import sys

from mcp.server.fastmcp import FastMCP


{funcao}

print("Iniciando o servidor.", file=sys.stderr)
{nome}().run()
"""


def programa_do_servidor(criar: Callable[[], object]) -> str:
    """O texto de um programa que monta o servidor com `criar()` e o põe para rodar."""
    try:
        funcao = textwrap.dedent(inspect.getsource(criar))
    except (OSError, TypeError):
        raise CourseError(
            "Não achei o código do servidor: passe o nome da função que o monta, sem parênteses."
        ) from None
    return _PROGRAMA.format(funcao=funcao, nome=criar.__name__)


@asynccontextmanager
async def sessao_stdio(criar: Callable[[], object]) -> AsyncIterator[ClientSession]:
    """Grava o programa, inicia o processo e entrega a sessão aberta."""
    # Windows may hold the log for a moment after the process ends.
    with TemporaryDirectory(ignore_cleanup_errors=True) as pasta:
        arquivo, log = Path(pasta, "servidor.py"), Path(pasta, "log.txt")
        arquivo.write_text(programa_do_servidor(criar), encoding="utf-8")
        programa = StdioServerParameters(command=sys.executable, args=["-X", "utf8", str(arquivo)])
        try:
            with ungrouped(), log.open("w", encoding="utf-8") as avisos:
                async with (
                    stdio_client(programa, avisos) as canais,
                    ClientSession(*canais) as sessao,
                ):
                    await sessao.initialize()
                    yield sessao
        except McpError as erro:
            if erro.error.code != CONNECTION_CLOSED:
                raise
            ultima = log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
            raise CourseError(
                f"O servidor parou, e a última linha do log é “{clip(ultima)}”. Ele não enxerga o "
                "notebook: ponha dentro da função tudo o que ela usa, inclusive os `import`."
            ) from None
