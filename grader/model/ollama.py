"""Getting the local Ollama ready: installed and started on Colab, and holding the model."""

import io
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from grader import settings
from grader.model import service, waiting
from grader.model.refusals import LIGHT_MODEL, LiveError
from grader.model.service import DEFAULT_MODEL

SIZES = {DEFAULT_MODEL: "7,2 GB", LIGHT_MODEL: "1,4 GB"}
# Ollama's installer unpacks with zstd, which Colab lacks.
_INSTALL = (
    "set -eo pipefail; apt-get update -qq; apt-get install -y -qq zstd; "
    "curl -fsSL https://ollama.com/install.sh | sh"
)
# `read` returns when the kernel, which holds the other end of the pipe, dies in any way.
_SERVE = "(read _; kill 0) <&0 & exec ollama serve"
_INSTALL_SECONDS = 900
_START_SECONDS = 60
_servers: list["subprocess.Popen[bytes]"] = []


def prepare(model: str) -> None:
    with httpx.Client(base_url=service.OLLAMA_ADDRESS, trust_env=False, timeout=120) as ollama:
        if not _is_running(ollama):
            if not settings.on_colab():
                raise LiveError(_how_to_start())
            _install()
            _start(ollama)
        try:
            if ollama.post("/api/show", json={"model": model}).is_error:
                _pull(ollama, model)
        except httpx.RequestError:
            raise _pull_failed(model, "a conexão com o Ollama caiu") from None


def _is_running(ollama: httpx.Client) -> bool:
    try:
        return ollama.get("/api/version", timeout=5).is_success
    except httpx.RequestError:
        return False


def _how_to_start() -> str:
    if shutil.which("ollama"):
        remedy = "abra-o (ou rode `ollama serve` em um terminal)"
    else:
        remedy = "instale-o de https://ollama.com/download, abra-o"
    return f"O Ollama não está rodando neste computador: {remedy} e tente de novo."


def _install() -> None:
    if shutil.which("ollama"):
        return
    waiting.tell("Instalando o Ollama nesta máquina do Colab…")
    try:
        done = subprocess.run(
            ["bash", "-c", _INSTALL],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_INSTALL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise LiveError("A instalação do Ollama não terminou a tempo: tente de novo.") from None
    if done.returncode or not shutil.which("ollama"):
        lines = done.stdout.strip().splitlines() or ["sem detalhes"]
        reason = next((line for line in lines if "ERROR:" in line), lines[-1])
        raise LiveError(f"A instalação do Ollama falhou ({reason}): tente de novo.")


def _start(ollama: httpx.Client) -> None:
    log = Path(tempfile.gettempdir()) / "ollama.log"
    with log.open("wb") as output:
        # In a session of its own, the server survives an interrupted cell.
        server = subprocess.Popen(
            ["bash", "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    _servers.append(server)
    deadline = time.monotonic() + _START_SECONDS
    while not _is_running(ollama):
        if server.poll() is not None or time.monotonic() > deadline:
            server.kill()
            raise LiveError(f"O Ollama não iniciou: veja o motivo em {log} e tente de novo.")
        time.sleep(0.1)


def _pull(ollama: httpx.Client, model: str) -> None:
    from tqdm import tqdm

    size = SIZES.get(model, "o tamanho aparece na barra")
    waiting.tell(f"Baixando {model} ({size}). Se você interromper, ele continua de onde parou.")
    if model == DEFAULT_MODEL:
        lighter = f'`from grader import conectar; llm = conectar("ollama", "{LIGHT_MODEL}")`'
        waiting.tell(f"Com 8 GB de memória, prefira {lighter}.")
    report = waiting.reporter.get()
    layers: dict[str, tuple[int, int]] = {}
    with (
        # Plain text, which a terminal and a cell both redraw in place.
        tqdm(
            desc=model,
            unit="B",
            unit_scale=True,
            ncols=70,
            mininterval=0.5,
            file=io.StringIO() if report else sys.stdout,
        ) as bar,
        ollama.stream("POST", "/api/pull", json={"model": model}, timeout=600) as response,
    ):
        for event in map(json.loads, response.iter_lines()):
            if "error" in event:
                raise _pull_failed(model, event["error"])
            if event.get("status") == "success":
                return
            if "total" in event:
                layers[event["digest"]] = (event.get("completed", 0), event["total"])
                completed, bar.total = map(sum, zip(*layers.values(), strict=True))
                if bar.update(completed - bar.n) and report:
                    report(f"Baixando `{bar}`")
    raise _pull_failed(model, "o download parou no meio")


def _pull_failed(model: str, reason: str) -> LiveError:
    if "file does not exist" in reason or "invalid model name" in reason:
        return LiveError(
            f"O Ollama não conhece o modelo {model}: confira o nome em https://ollama.com/library."
        )
    if "newer version" in reason:
        return LiveError(
            f"O modelo {model} exige um Ollama mais novo: atualize-o em https://ollama.com/download."
        )
    return LiveError(
        f"Não consegui baixar {model} ({reason}): confira a internet e o espaço em disco e tente "
        "de novo."
    )
