"""Notebooks, zips and runs for the tests."""

import csv
import io
import json
import threading
import zipfile
from contextlib import closing

import pytest
from typer.testing import CliRunner

from grader.classroom.protocol import Limits, SubmissionJob
from grader.classroom.reading.notebook import read_notebook
from grader.classroom.running.launch import Launcher, can_fork
from grader.classroom.running.pool import run_all
from grader.classroom.running.trial import Trial
from grader.cli import app
from grader.course import COURSE
from grader.notebooks.answers import answer_cell, answered_id
from grader.notebooks.files import notebook_path

needs_linux = pytest.mark.skipif(not can_fork(), reason="confinement exists only on Linux")

INTEREST = "calculate_compound_interest"
RIGHT = COURSE.solution(INTEREST).source
WRONG = RIGHT.replace("** years", "** years - principal")
CHECK = f'verificar("{INTEREST}", {INTEREST})'


def cells(number="02", solved=None, **answers):
    """The lesson's code as handed out, with the `solved` exercises (by default, all) answered."""
    if solved is None:
        solved = [exercise.id for exercise in COURSE.lesson(number).exercises]
    answers = {name: COURSE.solution(name).source for name in solved} | answers
    handed_out = json.loads(notebook_path("lessons", number).read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in handed_out if cell["cell_type"] == "code"]
    return [
        answer_cell(name, answers[name]) if (name := answered_id(source)) in answers else source
        for source in sources
    ]


def notebook(sources, **metadata):
    """As bare as editors leave them: no ids, no outputs, no kernel."""
    listed = [{"cell_type": "code", "source": source} for source in sources]
    return json.dumps({"cells": listed, "metadata": metadata}, ensure_ascii=False).encode()


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_csv(path, rows, delimiter=",", encoding="utf-8-sig"):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def read_csv(content, delimiter=","):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def corrigir(source, output, *options):
    """Runs the command, and returns `notas.json`."""
    arguments = ["corrigir", source, "--saida", output, *options]
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads((output / "notas.json").read_bytes())


def outcomes(notebooks, limits=None, confined=True, turns=2):
    """Runs lists of cells of lesson 02, graded on one exercise. In order of completion."""
    limits = limits or Limits()
    trials = [
        (
            name,
            Trial(
                COURSE.lesson("02"),
                SubmissionJob(read_notebook(notebook(sources)).code, [INTEREST], limits),
            ),
        )
        for name, sources in notebooks.items()
    ]
    with closing(Launcher(limits, confined, COURSE)) as launcher:
        return dict(run_all(trials, launcher, turns, threading.Event()))
