"""A server written in a cell, served from a real process."""

import asyncio
import json
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest
from mcp import Client, StdioServerParameters, stdio_client

from grader.errors import CourseError
from grader.notebooks.answers import published
from grader.notebooks.cells import run_source
from grader.notebooks.files import notebook_path
from grader.prontas.servidores import programa_do_servidor, sessao_stdio

# The tool leaves its process id in a file, and then never gives the interpreter back.
LOOPING = """
def criar():
    import os, pathlib
    from mcp.server import MCPServer
    servidor = MCPServer("laço")

    @servidor.tool()
    def girar(marca: str) -> int:
        pathlib.Path(marca + ".novo").write_text(str(os.getpid()))
        os.rename(marca + ".novo", marca)
        return sum(iter(int, 1))

    return servidor
"""
KERNEL = f"""
import asyncio, sys
from grader.notebooks.cells import run_source
from grader.prontas.servidores import sessao_stdio

async def cell():
    async with sessao_stdio(run_source({LOOPING!r}, "célula")["criar"], prazo=600) as session:
        await session.call_tool("girar", dict(marca=sys.argv[1]))

asyncio.run(cell())
"""


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(mark):
    try:
        return psutil.Process(int(mark.read_text())).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def notebooks_can_show(error):
    """IPython falls back to a raw traceback if there is a group anywhere in the chain."""
    return error is None or (
        not isinstance(error, BaseExceptionGroup) and notebooks_can_show(error.__context__)
    )


def test_the_learners_tool_answers_and_a_cells_error_stays_short():
    async def cell():
        async with sessao_stdio(published("11", "servidor_do_caixa")) as session:
            result = await session.call_tool("calcular_troco", {"preco": 37.5, "pago": 50})
            raise CourseError(result.content[0].text)

    with pytest.raises(CourseError, match=r"^12\.5$") as caught:
        asyncio.run(cell())
    assert notebooks_can_show(caught.value)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_lessons_configuration_serves_a_client_of_either_era(
    mode, tmp_path, monkeypatch, capsys
):
    cells = json.loads(notebook_path("lessons", "11").read_bytes())["cells"]
    text = "".join(line for cell in cells for line in cell["source"])
    (snippet,) = re.findall(r"(?s)```python\n(.*?mcpServers.*?)```", text)
    monkeypatch.chdir(tmp_path)
    exec(snippet, {"servidor_do_crediario": published("11", "servidor_do_crediario")})
    command = json.loads(capsys.readouterr().out)["mcpServers"]["crediario"]
    assert "grader" not in (tmp_path / "crediario.py").read_text(encoding="utf-8")

    async def application(log):
        transport = stdio_client(StdioServerParameters(**command, cwd=tmp_path.parent), log)
        async with Client(transport, mode=mode) as session:
            return await session.call_tool("calcular_parcela", {"total": 600, "vezes": 18})

    with open(tmp_path / "log", "w", encoding="utf-8") as log:
        result = asyncio.run(application(log))
    assert result.is_error
    assert "Parcelamos de 1 a 12 vezes." in result.content[0].text


def test_a_server_that_dies_shows_its_last_words():
    builder = run_source("def criar():\n    return preços\n", "célula")["criar"]

    async def cell():
        async with sessao_stdio(builder):
            pass

    with pytest.raises(CourseError, match=r"name 'preços' is not defined.*não enxerga") as caught:
        asyncio.run(cell())
    assert notebooks_can_show(caught.value)


def test_a_function_that_needs_arguments_is_refused():
    with pytest.raises(CourseError, match=r"Client\(servidor_de_manuais\("):
        programa_do_servidor(published("11", "servidor_de_manuais"))


def test_a_server_in_place_of_its_function_is_refused():
    with pytest.raises(CourseError, match="sem parênteses"):
        programa_do_servidor(published("11", "servidor_do_caixa")())


def test_a_server_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setattr("mcp.client.session.DISCOVER_TIMEOUT_SECONDS", 0.1)
    builder = run_source("def criar():\n    while True: pass\n", "célula")["criar"]

    async def cell():
        async with sessao_stdio(builder, prazo=0.1):
            pass

    before = set(psutil.Process().children(recursive=True))
    with pytest.raises(CourseError, match=r"não respondeu em 0\.1 segundos"):
        asyncio.run(cell())
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize(("blow", "said"), [("SIGINT", "Você interrompeu"), ("SIGKILL", "")])
def test_a_looping_tool_ends_with_stop_and_with_its_kernel(tmp_path, blow, said):
    mark = tmp_path / "pid"
    command = [sys.executable, "-c", KERNEL, mark]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as kernel:
        try:
            eventually(mark.exists)
            kernel.send_signal(getattr(signal, blow))
            assert said in kernel.communicate(timeout=120)[1]
        finally:
            kernel.kill()
    eventually(lambda: has_ended(mark))
