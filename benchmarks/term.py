"""Times `grader turma`, confined, beside nbgrader: `python -m benchmarks.term`.

With no options: 60 and 600 students by lessons 00 to 13. Each term is run whole, again after an
appeal, and again after one more submission. nbgrader is run on a sample of each lesson, and its
time is projected from that. Both must count the expected right answers.
"""

import argparse
import json
import math
import sys
import tempfile
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import nbgrader_peer
from benchmarks.sample_class import submissions
from benchmarks.timing import clean_environment, row
from grader.classroom.batch import processors


def _write_term(folder: Path, lessons: Sequence[str], size: int) -> dict[str, list[int]]:
    """A roster, and Moodle's zip and sheet for each lesson. Returns the counts of right answers."""
    students = range(1, size + 1)
    roster = ["Nome;Matrícula", *(f"Aluno {at};{at:07}" for at in students)]
    sheet = ["Identificador;Nome completo;Matrícula;Nota;Nota máxima"]
    sheet += [f"Participante{at};Aluno {at};{at:07};;10,00" for at in students]
    (folder / "alunos.csv").write_text("\n".join(roster), encoding="utf-8")
    expected: dict[str, list[int]] = {lesson: [] for lesson in lessons}
    for lesson in lessons:
        (home := folder / "entregas" / lesson).mkdir(parents=True)
        (home / "moodle.csv").write_text("\n".join(sheet), encoding="utf-8")
        with zipfile.ZipFile(home / "moodle.zip", "w", zipfile.ZIP_DEFLATED) as files:
            for at, (notebook, right) in enumerate(submissions(lesson, size), 1):
                files.writestr(f"Aluno {at}_{at}_assignsubmission_file/aula.ipynb", notebook)
                expected[lesson].append(right)
    return expected


def _run(folder: Path) -> tuple[float, int]:
    """Seconds, and the peak MiB of the command's own process, the one that grows with the class."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        arguments = [sys.executable, "-m", "grader", "turma", str(folder)]
        command = psutil.Popen(arguments, stdout=log, stderr=log)
        while command.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, command.memory_info().rss)
            time.sleep(0.02)
        if command.returncode:
            log.seek(0)
            sys.exit(f"grader turma failed:\n{log.read().decode(errors='replace')}")
    return time.perf_counter() - start, peak // 2**20


def _right_answers(folder: Path, lesson: str) -> list[int]:
    grades = json.loads((folder / "resultado/atividades" / lesson / "notas.json").read_bytes())
    entries = sorted((e for e in grades["entregas"] if e["conta"]), key=lambda e: e["matricula"])
    return [sum(e["status"] == "correto" for e in each["exercicios"].values()) for each in entries]


def _peer(lesson: str, size: int) -> nbgrader_peer.Run:
    notebooks, expected = zip(*submissions(lesson, size), strict=True)
    with tempfile.TemporaryDirectory() as scratch:
        peer = nbgrader_peer.run(lesson, notebooks, Path(scratch), processors())
    if peer.right_answers != list(expected):
        sys.exit(f"Lesson {lesson}: nbgrader counted {peer.right_answers}, not {expected}.")
    return peer


def measure(lessons: Sequence[str], size: int, peers: Sequence[nbgrader_peer.Run]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        expected = _write_term(folder, lessons, size)
        whole, peak = _run(folder)
        if wrong := [each for each in lessons if _right_answers(folder, each) != expected[each]]:
            sys.exit(f"grader turma did not count the expected right answers in {wrong}.")
        appeal = f"matricula;atividade;nota;motivo\n1;{lessons[0]};9,5;recurso"
        (folder / "ajustes.csv").write_text(appeal, encoding="utf-8")
        after_appeal, _ = _run(folder)
        notebook, _ = next(submissions(lessons[-1], 1))
        (folder / "entregas" / lessons[-1] / "Aluno 1.ipynb").write_bytes(notebook + b"\n")
        after_one_more, _ = _run(folder)
    theirs = sum(peer.projected(size).seconds for peer in peers)
    reruns = (f"{each:.1f} ({each / whole:.0%})" for each in (after_appeal, after_one_more))
    row(
        size, len(lessons), whole, peak, *reruns, *((theirs, theirs / whole) if peers else ("", ""))
    )


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", nargs="+", default=[f"{each:02}" for each in range(14)])
    parser.add_argument("--sizes", type=int, nargs="+", default=[60, 600])
    parser.add_argument("--peer-size", type=int, default=4, help="nbgrader's sample; 0 for none")
    options = parser.parse_args(arguments)
    lessons = [each.zfill(2) for each in options.lessons]
    # A core left idle would be held against nbgrader.
    sample = math.ceil(options.peer_size / processors()) * processors()
    print(f"{processors()} cores, nbgrader {nbgrader_peer.VERSION} on {sample} a lesson")
    ours = "Students", "Lessons", "s", "its process, MiB", "after an appeal, s", "after one more, s"
    row(*ours, "nbgrader, s", "ratio")
    with clean_environment():
        peers = [_peer(lesson, sample) for lesson in lessons if sample]
        for size in options.sizes:
            measure(lessons, size, peers)
    print()


if __name__ == "__main__":
    main(sys.argv[1:])
