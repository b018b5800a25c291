"""Serve por stdio, em outro processo, um servidor MCP escrito numa célula do notebook."""

import asyncio
import inspect
import os
import signal
import sys
import textwrap
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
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
# A tool in a loop never sees its input close. This parent stays free to see the kernel die, and
# the SDK starts it as the leader of a process group, so it can end all that the server started.
_SUPERVISOR = """\
import os, signal, subprocess, sys, time

server = subprocess.Popen(sys.argv[2:])
while server.poll() is None:
    if os.getppid() != int(sys.argv[1]):
        os.killpg(os.getpid(), signal.SIGKILL)
    time.sleep(0.05)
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
async def sessao_stdio(
    criar: Callable[[], object], prazo: float = 30
) -> AsyncIterator[ClientSession]:
    """Grava o programa, inicia o processo e entrega a sessão aberta.

    `prazo` é quanto o servidor pode demorar, em segundos, para responder a cada pedido.
    """
    # Windows may hold the log for a moment after the process ends.
    with TemporaryDirectory(ignore_cleanup_errors=True) as pasta:
        arquivo, log = Path(pasta, "servidor.py"), Path(pasta, "log.txt")
        arquivo.write_text(programa_do_servidor(criar), encoding="utf-8")
        with _explained(log, prazo), ungrouped(), log.open("w", encoding="utf-8") as avisos:
            async with (
                stdio_client(_command(arquivo), avisos) as (leitura, escrita),
                ClientSession(leitura, escrita, timedelta(seconds=prazo)) as sessao,
            ):
                with _stoppable():
                    await sessao.initialize()
                    yield sessao


def _command(program: Path) -> StdioServerParameters:
    arguments = ["-X", "utf8", str(program)]
    if sys.platform != "win32":  # There the SDK puts the server in a job that ends with the kernel.
        arguments = ["-IS", "-c", _SUPERVISOR, str(os.getpid()), sys.executable, *arguments]
    return StdioServerParameters(command=sys.executable, args=arguments)


@contextmanager
def _stoppable() -> Iterator[None]:
    """ipykernel's own handler of Stop does not wake a loop that is waiting."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    loop = asyncio.get_running_loop()
    with anyio.CancelScope() as scope:
        usual = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(scope.cancel))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)
    if scope.cancel_called:
        raise CourseError("Você interrompeu a célula, e o servidor foi encerrado.")


@contextmanager
def _explained(log: Path, seconds: float) -> Iterator[None]:
    try:
        yield
    except McpError as error:
        if error.error.code == HTTPStatus.REQUEST_TIMEOUT:
            raise CourseError(
                f"O servidor não respondeu em {seconds:g} segundos, e eu o encerrei. Procure nele "
                "um laço que nunca acaba. Se a demora é normal, dê mais tempo a `sessao_stdio`, "
                f"com `prazo={4 * seconds:g}`."
            ) from None
        if error.error.code != CONNECTION_CLOSED:
            raise
        last = log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
        isolated = (
            " Ele não enxerga o notebook: ponha dentro da função tudo o que ela usa, inclusive os "
            "`import`."
        )
        raise CourseError(
            f"O servidor parou, e a última linha do log é “{clip(last)}”."
            + (isolated if "is not defined" in last else "")
        ) from None
