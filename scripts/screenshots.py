"""Run the JupyterLab tests, and copy the docs' pictures from their screenshots."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
TAKEN = ROOT / "build" / "screenshots"
PICTURES = ["inicio.png", "cartao.png", "quiz.png", "ciclo.png", "progresso.png", "bancada.png"]
TESTS = ["tests/browser/test_lab.py", "tests/browser/test_bench.py::test_in_jupyterlab"]


def main() -> int:
    shutil.rmtree(TAKEN, ignore_errors=True)
    tests = [sys.executable, "-m", "pytest", "-q", "-m", "browser", *TESTS]
    if status := subprocess.run(tests, cwd=ROOT).returncode:
        return status
    for name in PICTURES:
        print(shutil.copy(TAKEN / name, ROOT / "docs" / "img"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
