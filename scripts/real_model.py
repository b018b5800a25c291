"""Set up SmolLM3-3B on a real Ollama, for recording lessons and for the live tests.

    real_model.py              leaves the server running
    real_model.py COMMAND...   runs the command against it, then stops the server if it started it

Exits with 75 when the model hub refuses the download.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "curso-ferramentas"
RECIPE = Path(__file__).parent / "smollm3"
HOST = os.environ.get("OLLAMA_HOST") or "127.0.0.1:11434"
URL = f"http://{HOST.removeprefix('http://')}/v1"
MODEL = "smollm3"
DOWNLOAD_REFUSED = 75


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def find_or_install_ollama() -> Path:
    if on_path := shutil.which("ollama"):
        return Path(on_path)
    prefix = CACHE / "ollama"
    ollama = prefix / "bin" / "ollama"
    if not ollama.exists():
        if not shutil.which("micromamba"):
            sys.exit("Instale o Ollama (https://ollama.com/download) ou o micromamba e repita.")
        run("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "ollama=*=cpu*")
    return ollama


def start_server(ollama: Path) -> subprocess.Popen[bytes]:
    log = CACHE / "ollama.log"
    settings = {
        "OLLAMA_MODELS": str(CACHE / "models"),
        "OLLAMA_KEEP_ALIVE": "12h",
        "OLLAMA_NO_CLOUD": "1",
    }
    with log.open("ab") as output:
        server = subprocess.Popen(
            [ollama, "serve"],
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    deadline = time.monotonic() + 60
    while not succeeds(ollama, "list"):
        if server.poll() is not None or time.monotonic() > deadline:
            server.kill()
            sys.exit(f"O Ollama não iniciou; o motivo está em {log}.")
        time.sleep(0.2)
    return server


def create_model(ollama: Path) -> None:
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        work = Path(scratch)
        venv.create(work / "env", with_pip=True)
        python = work / "env" / "bin" / "python"
        run(python, "-m", "pip", "install", "--quiet", "-r", RECIPE / "requirements.txt")
        download = subprocess.run(
            [python, RECIPE / "download.py"], stdout=subprocess.PIPE, encoding="utf-8"
        )
        if download.returncode:
            print("Não foi possível baixar o SmolLM3-3B do Hugging Face.", file=sys.stderr)
            sys.exit(DOWNLOAD_REFUSED)
        source, weights = download.stdout.splitlines()[-1], work / "smollm3.gguf"
        run(python, RECIPE / "to_gguf.py", source, weights)
        run(python, RECIPE / "modelfile.py", source, weights, work / "Modelfile")
        run(ollama, "create", MODEL, "-f", work / "Modelfile")


def main(command: list[str]) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    ollama = find_or_install_ollama()
    server = None if succeeds(ollama, "list") else start_server(ollama)
    try:
        if not succeeds(ollama, "show", MODEL):
            create_model(ollama)
        if command:
            settings = {"GRADER_URL": URL, "GRADER_MODELO": MODEL, "GRADER_CHAVE": ""}
            return subprocess.run(command, env=os.environ | settings).returncode
        print(f"Modelo pronto: GRADER_URL={URL} GRADER_MODELO={MODEL}")
        if server:
            print(f"Para desligar o servidor: kill {server.pid}")
            server = None
        return 0
    finally:
        if server:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
