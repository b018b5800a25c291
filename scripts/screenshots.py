"""Run the JupyterLab tests, and copy the README's pictures from their screenshots."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
TAKEN = ROOT / "build" / "screenshots"
README_PICTURES = ["inicio.png", "cartao.png", "quiz.png", "ciclo.png", "progresso.png"]


def main() -> int:
    shutil.rmtree(TAKEN, ignore_errors=True)
    tests = [sys.executable, "-m", "pytest", "-q", "-m", "browser", "tests/browser/test_lab.py"]
    if status := subprocess.run(tests, cwd=ROOT).returncode:
        return status
    for name in README_PICTURES:
        print(shutil.copy(TAKEN / name, ROOT / "docs" / "img"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
