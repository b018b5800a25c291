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
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType

import anyio
from mcp import (
    Client,
    ConnectionClosedError,
    RequestTimeoutError,
    StdioServerParameters,
    stdio_client,
)

from grader.engine.learner_code import globals_used
from grader.errors import CourseError, ungrouped
from grader.notebooks.answers import published
from grader.text import clip

_PROGRAMA = """\
{imports}


{funcao}

servidor = {nome}()

if __name__ == "__main__":
    servidor.run()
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


ponte_pronta = published("11", "ponte_para_langchain")


def programa_do_servidor(criar: Callable[[], object]) -> str:
    """O texto de um programa que monta o servidor com `criar()` e o põe para rodar."""
    try:
        funcao = textwrap.dedent(inspect.getsource(criar))
    except (OSError, TypeError):
        funcao = ""
    if not (isinstance(criar, FunctionType) and funcao and criar.__name__.isidentifier()):
        raise CourseError(
            "Não achei o código do servidor: passe o nome da função que o monta, sem parênteses."
        )
    if any(each.default is each.empty for each in inspect.signature(criar).parameters.values()):
        raise CourseError(
            f"`{criar.__name__}` tem parâmetros, e o programa do servidor a chamaria sem nenhum "
            "argumento. Ponha os dados dentro dela, ou use a sessão em memória: "
            f"`async with Client({criar.__name__}(...)) as sessao:`."
        )
    imports = filter(None, (_import_of(*each) for each in globals_used(criar).items()))
    lines = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
    return _PROGRAMA.format(imports=lines, funcao=funcao, nome=criar.__name__).lstrip()


def _import_of(name: str, value: object) -> str:
    """The line that gives the name this value, if it is a library's."""
    if inspect.ismodule(value):
        return f"import {value.__name__}" + f" as {name}" * (name != value.__name__)
    parts = str(getattr(value, "__module__", "builtins")).split(".")
    # The outermost package that exports it is the one that the library documents.
    for module in accumulate(parts, "{}.{}".format):
        exported = getattr(sys.modules.get(module), name, None)
        if module not in ("builtins", "__main__") and exported is value:
            return f"from {module} import {name}"
    return ""


@asynccontextmanager
async def sessao_stdio(
    criar: Callable[[], object] | StdioServerParameters,
    prazo: float = 30,
    avisos: list[str] | None = None,
) -> AsyncIterator[Client]:
    """Inicia o servidor em outro processo e entrega um `Client` ligado a ele.

    `criar` é a função que monta o servidor, ou o comando de um programa já gravado. `prazo` é
    quanto ele pode demorar, em segundos, para responder a cada pedido. No fim do bloco, a lista
    `avisos` recebe as linhas que ele escreveu em `stderr`.
    """
    # Windows may hold the log for a moment after the process ends.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        program = criar if isinstance(criar, StdioServerParameters) else _written(criar, folder)
        log = Path(folder, "log.txt")
        try:
            with (
                _explained(log, prazo),
                ungrouped(),
                log.open("w", encoding="utf-8") as errlog,
                _stoppable(),
            ):
                transport = stdio_client(_supervised(program), errlog)
                async with Client(transport, read_timeout_seconds=prazo) as session:
                    yield session
        finally:
            if avisos is not None:
                avisos += _lines(log)


def _written(builder: Callable[[], object], folder: str) -> StdioServerParameters:
    path = Path(folder, "servidor.py")
    path.write_text(programa_do_servidor(builder), encoding="utf-8")
    return StdioServerParameters(command=sys.executable, args=["-X", "utf8", str(path)])


def _supervised(program: StdioServerParameters) -> StdioServerParameters:
    if sys.platform == "win32":  # There the SDK puts the server in a job that ends with the kernel.
        return program
    arguments = ["-IS", "-c", _SUPERVISOR, str(os.getpid()), program.command, *program.args]
    return program.model_copy(update={"command": sys.executable, "args": arguments})


def _lines(log: Path) -> list[str]:
    return log.read_text(encoding="utf-8", errors="replace").strip().splitlines()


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
    except RequestTimeoutError:
        raise CourseError(
            f"O servidor não respondeu em {seconds:g} segundos, e eu o encerrei. Procure nele "
            "um laço que nunca acaba. Se a demora é normal, dê mais tempo a `sessao_stdio`, "
            f"com `prazo={4 * seconds:g}`."
        ) from None
    except ConnectionClosedError:
        last = "".join(_lines(log)[-1:])
        isolated = " Ele não enxerga o notebook: ponha dentro da função tudo o que ela usa."
        raise CourseError(
            f"O servidor parou, e a última linha do log é “{clip(last)}”."
            + (isolated if "is not defined" in last else "")
        ) from None
