"""Times `grader corrigir`, confined, beside nbgrader: `python -m benchmarks.class_grading`.

Ours is the whole command, from the zip to the reports. Both must give the expected grades.
With no options: lesson 02 at 30, 200 and 2,000 submissions, and nbgrader on the same 200.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks import nbgrader_peer
from benchmarks.sample_class import submissions
from benchmarks.timing import clean_environment, row
from grader.classroom.batch import processors
from grader.course import COURSE
from grader.stopwatch import family


def _start(archive: Path) -> subprocess.Popen[bytes]:
    arguments = [str(archive), "--saida", str(archive.with_suffix(""))]
    command = [sys.executable, "-m", "grader", "corrigir", *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def _grade(archive: Path) -> None:
    command = _start(archive)
    _, errors = command.communicate()
    if command.returncode:
        sys.exit(f"grader corrigir failed:\n{errors.decode(errors='replace')}")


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
    command.communicate()
    return peak // 2**20


def _agree(grader: str, found: list[int], expected: list[int]) -> bool:
    if found != expected:
        print(f"{grader} counted {found} right answers, and there are {expected}.", file=sys.stderr)
    return found == expected


@contextmanager
def _class_of(lesson: str, size: int) -> Iterator[tuple[Path, list[int]]]:
    """A Moodle zip, and each student's count of right answers."""
    with tempfile.TemporaryDirectory() as scratch:
        archive, expected = Path(scratch, "turma.zip"), []
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
            for at, (notebook, right) in enumerate(submissions(lesson, size), 1):
                files.writestr(f"Aluno {at}_{at}_assignsubmission_file/aula.ipynb", notebook)
                expected.append(right)
        yield archive, expected


def measure(lesson: str, sizes: Sequence[int], peer_size: int, memory: bool) -> bool:
    """Prints a row for each size, and returns whether every grade was the expected one."""
    peer, agreed = None, True
    if peer_size:
        sample = list(submissions(lesson, peer_size))
        notebooks, expected = [each for each, _ in sample], [right for _, right in sample]
        with tempfile.TemporaryDirectory() as scratch:
            peer = nbgrader_peer.run(lesson, notebooks, Path(scratch), processors())
        agreed = _agree(f"Lesson {lesson}: nbgrader", peer.right_answers, expected)
    for size in sizes:
        with _class_of(lesson, size) as (archive, expected):
            ours = nbgrader_peer.cost_of(partial(_grade, archive))
            agreed &= _agree(f"Lesson {lesson}: grader corrigir", _right_answers(archive), expected)
            peak = _peak_mib(archive) if memory else ""
        beside: list[object] = ["", "", "", ""]
        if peer:
            theirs = peer.projected(size)
            basis = "measured" if size == peer_size else f"projected from a sample of {peer_size}"
            ratio = theirs.seconds / ours.seconds
            beside = [theirs.seconds, 1000 * theirs.cpu_seconds / size, ratio, basis]
        row(lesson, size, ours.seconds, 1000 * ours.cpu_seconds / size, peak, *beside)
    return agreed


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", nargs="+", default=["02"])
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 200, 2000])
    parser.add_argument("--peer-size", type=int, default=200, help="nbgrader's class; 0 for none")
    parser.add_argument("--no-memory", action="store_true", help="halves our share of the time")
    parser.add_argument("--every-lesson", action="store_true", help="30 and 200; a sample of 4")
    if parser.parse_args(arguments).every_lesson:
        parser.set_defaults(
            lessons=COURSE.lesson_numbers(), sizes=[30, 200], peer_size=4, no_memory=True
        )
    options = parser.parse_args(arguments)
    # A core left idle would be held against nbgrader.
    peer_size = math.ceil(options.peer_size / processors()) * processors()
    print(f"{processors()} cores, nbgrader {nbgrader_peer.VERSION}")
    ours = "Lesson", "Submissions", "s", "CPU ms each", "peak MiB"
    row(*ours, "nbgrader, s", "its CPU ms each", "ratio", "nbgrader was")
    with clean_environment():
        agreed = [
            measure(lesson.zfill(2), options.sizes, peer_size, not options.no_memory)
            for lesson in options.lessons
        ]
    print()
    if not all(agreed):
        sys.exit("Some grades were not the expected ones.")


if __name__ == "__main__":
    main(sys.argv[1:])
