"""Running code as its owner will: in an interpreter that has seen nothing of the notebook."""

import subprocess
import sys
from collections.abc import Mapping, Sequence


def run_python(
    code: str, arguments: Sequence[str], folder: str, env: Mapping[str, str], seconds: float
) -> subprocess.CompletedProcess[str] | None:
    """None if it did not end in time."""
    try:
        return subprocess.run(
            [sys.executable, "-X", "utf8", "-c", code, *arguments],
            env=env,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return None


def last_complaint(done: subprocess.CompletedProcess[str]) -> str:
    return (done.stderr.strip().splitlines() or ["o Python parou"])[-1]
