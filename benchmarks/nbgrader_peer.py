"""Real nbgrader, in an environment of its own, with kernels from this one."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import astuple, dataclass
from pathlib import Path

import platformdirs

from benchmarks.sample_class import answered
from grader.course import COURSE
from grader.notebooks.answers import solutions_in
from grader.settings import APP_NAME

VERSION = "0.9.6"
_CONFIG = "c = get_config()\nc.ClearSolutions.enforce_metadata = False\n"
_SCORES = """
SELECT CAST(student_id AS INTEGER), CAST(TOTAL(auto_score) AS INTEGER) FROM grade
JOIN submitted_notebook ON submitted_notebook.id = grade.notebook_id
JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id
GROUP BY student_id
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float


def cost_of(run_and_wait: Callable[[], object]) -> Cost:
    """Of the processes that the function starts, and of theirs."""
    start, cpu = time.perf_counter(), sum(os.times()[2:4])
    run_and_wait()
    return Cost(time.perf_counter() - start, sum(os.times()[2:4]) - cpu)


def _installed() -> Path:
    home = platformdirs.user_cache_path(APP_NAME) / f"nbgrader-{VERSION}"
    program = home / "bin" / "nbgrader"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        install = ["-m", "pip", "install", "--quiet", f"nbgrader=={VERSION}"]
        subprocess.run([home / "bin" / "python", *install], check=True)
    return program


@dataclass(frozen=True)
class Run:
    cost: Cost
    # The part of the cost that does not grow with the class.
    start: Cost
    right_answers: list[int]

    def projected(self, size: int) -> Cost:
        scale = size / len(self.right_answers)
        pairs = zip(astuple(self.start), astuple(self.cost), strict=True)
        return Cost(*(start + (whole - start) * scale for start, whole in pairs))


def run(number: str, notebooks: Iterable[bytes], scratch: Path, cores: int) -> Run:
    """Times `nbgrader autograde`, then again with nothing left to grade, which is its start.

    It has no parallel mode, so each core gets a course and a gradebook of its own. Setting the
    courses up and reading the grades is not timed.
    """
    program = _installed()
    kernel = scratch / "jupyter" / "kernels" / "python3"
    kernel.mkdir(parents=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "display_name": "Python 3", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    path = os.pathsep.join([str(program.parent), os.defpath])
    environment = os.environ | {"JUPYTER_PATH": str(scratch / "jupyter"), "PATH": path}
    courses = [scratch / f"course{core}" for core in range(cores)]

    def in_every_course(*arguments: str) -> None:
        command = [str(program), *arguments, "--log-level=ERROR"]
        log = scratch / "nbgrader.log"
        with log.open("wb") as noise:
            started = [
                subprocess.Popen(command, cwd=course, env=environment, stderr=noise)
                for course in courses
            ]
        if {process.wait() for process in started} != {0}:
            sys.exit(f"nbgrader {arguments[0]} failed:\n{log.read_text(encoding='utf-8')}")

    solved = answered(
        number, {name: each.source for name, each in solutions_in(COURSE.notebook(number)).items()}
    )
    for course in courses:
        _put(course / "source" / "aula" / "aula.ipynb", json.dumps(solved).encode())
        _put(course / "nbgrader_config.py", _CONFIG.encode())
    for at, notebook in enumerate(notebooks):
        _put(courses[at % cores] / "submitted" / str(at) / "aula" / "aula.ipynb", notebook)
    in_every_course("generate_assignment", "aula")
    cost = cost_of(lambda: in_every_course("autograde", "aula"))
    start = cost_of(lambda: in_every_course("autograde", "aula"))
    scores: dict[int, int] = {}
    for course in courses:
        with closing(sqlite3.connect(course / "gradebook.db")) as gradebook:
            scores.update(gradebook.execute(_SCORES))
    return Run(cost, start, [scores[at] for at in sorted(scores)])


def _put(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
