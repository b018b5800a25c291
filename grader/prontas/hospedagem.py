"""Põe um app no ar dentro do notebook, com o uvicorn, e traz a loja da aula 20 já montada."""

import logging
import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import httpx
import uvicorn

from grader.errors import CourseError
from grader.notebooks.answers import solutions_in
from grader.notebooks.files import notebook_path
from grader.prontas.servico.app import criar_app
from grader.prontas.servico.banco import executar_sql, preparar_banco
from grader.prontas.servico.contas import abrir_sessao

SEGREDO = b"combinado-com-o-fornecedor"


def _without_traceback(record: logging.LogRecord) -> bool:
    """A `CourseError` that the shop logs says all that there is to say."""
    if record.exc_info and isinstance(error := record.exc_info[1], CourseError):
        record.msg, record.args, record.exc_info = "%s %s", (record.getMessage(), error), None
    return True


@contextmanager
def no_ar(app: Any) -> Iterator[httpx.Client]:
    """Serve o app numa porta livre deste computador e entrega um cliente apontado para ela.

    Uma exceção numa rota vira um 500 para o cliente, e reaparece aqui no fim do bloco.
    """
    logging.getLogger("loja").addFilter(_without_traceback)
    failures: list[Exception] = []

    async def watched(scope: Any, receive: Any, send: Any) -> None:
        try:
            await app(scope, receive, send)
        except Exception as failure:
            failures.append(failure)

    config = uvicorn.Config(watched, loop="asyncio", ws="none", log_config=None)
    server = uvicorn.Server(config)
    # It listens from here on, so a request made before uvicorn is up simply waits.
    listener = socket.create_server(("127.0.0.1", 0))
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"

    def serve() -> None:
        with listener:
            server.run([listener])

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        # The model's own time limit ends a wait, and with a message that explains it.
        with httpx.Client(base_url=address, timeout=None, trust_env=False) as http:
            yield http
    finally:
        server.should_exit = True
        thread.join(5)  # A route in an endless loop must not hold the notebook.
        if failures:
            raise failures[0] from None


def banco_novo() -> str:
    """O caminho de um `loja.db` com os dados de exemplo, numa pasta temporária."""
    return preparar_banco(tempfile.mkdtemp(prefix="aula20-"))


def cracha(banco: str, nome: str) -> dict[str, str]:
    """O cabeçalho de quem acabou de fazer login."""
    names = [name for (name,) in executar_sql(banco, "SELECT nome FROM usuarios ORDER BY nome")]
    if nome not in names:
        raise CourseError(f"Este banco não tem a conta {nome!r}. Ele tem: {', '.join(names)}.")
    return {"Authorization": f"Bearer {abrir_sessao(banco, nome)}"}


def loja_pronta(llm: Any, banco: str, **suas: Any) -> Any:
    """O serviço inteiro, com as peças do curso. As suas entram pelo nome do exercício."""
    ours = solutions_in(notebook_path("solutions", "20"))
    pieces = {name: solution.defined() for name, solution in ours.items()} | suas
    return criar_app(llm, banco, SEGREDO, SimpleNamespace(**pieces))
