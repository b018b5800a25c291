"""Times `grader corrigir`, confined, beside nbgrader: `python -m benchmarks.class_grading`.

Ours is the whole command, from the zip to the reports. Both must give the expected grades.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks import nbgrader_peer
from benchmarks.sample_class import submissions
from benchmarks.timing import clean_environment, row
from grader.classroom.batch import processors
from grader.stopwatch import family


def _start(archive: Path) -> subprocess.Popen[bytes]:
    arguments = [str(archive), "--saida", str(archive.with_suffix(""))]
    command = [sys.executable, "-m", "grader", "corrigir", *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _grade(archive: Path) -> None:
    if _start(archive).wait():
        sys.exit("grader corrigir failed.")


def _right_answers(archive: Path) -> list[int]:
    entries = json.loads((archive.with_suffix("") / "notas.json").read_bytes())["entregas"]
    entries.sort(key=lambda entry: int(entry["id"]))
    return [sum(e["status"] == "correto" for e in each["exercicios"].values()) for each in entries]


def _peak_mib(archive: Path) -> int:
    """Of all its processes together, in a run of its own, because measuring slows it."""
    peak, command = 0, _start(archive)
    while command.poll() is None:
        with suppress(psutil.Error):
            processes = family(psutil.Process(command.pid))
            peak = max(peak, sum(process.memory_full_info().pss for process in processes))
        time.sleep(0.05)
    return peak // 2**20


def _agree(grader: str, found: list[int], expected: list[int]) -> None:
    if found != expected:
        sys.exit(f"{grader} counted {found} right answers, and there are {expected}.")


def measure(lesson: str, sizes: Sequence[int], peer_size: int) -> None:
    print(f"Lesson {lesson}, {processors()} cores, nbgrader {nbgrader_peer.VERSION}")
    row("Submissions", "s", "CPU ms each", "peak MiB", "nbgrader, s", "its CPU ms each", "ratio")
    for size in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            archive, expected = Path(scratch, "turma.zip"), []
            with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
                for at, (notebook, right) in enumerate(submissions(lesson, size), 1):
                    files.writestr(f"Aluno {at}_{at}_assignsubmission_file/aula.ipynb", notebook)
                    expected.append(right)
            ours = nbgrader_peer.cost_of(partial(_grade, archive))
            _agree("grader corrigir", _right_answers(archive), expected)
            peer: list[object] = ["", "", ""]
            if size == peer_size:
                notebooks = (notebook for notebook, _ in submissions(lesson, size))
                theirs, found = nbgrader_peer.run(lesson, notebooks, Path(scratch), processors())
                _agree("nbgrader", found, expected)
                ratio = theirs.seconds / ours.seconds
                peer = [theirs.seconds, 1000 * theirs.cpu_seconds / size, ratio]
            row(size, ours.seconds, 1000 * ours.cpu_seconds / size, _peak_mib(archive), *peer)
    print()


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lesson", default="02")
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 200, 2000])
    parser.add_argument("--peer-size", type=int, default=200, help="the size nbgrader runs on")
    options = parser.parse_args(arguments)
    with clean_environment():
        measure(options.lesson.zfill(2), options.sizes, options.peer_size)


if __name__ == "__main__":
    main(sys.argv[1:])
