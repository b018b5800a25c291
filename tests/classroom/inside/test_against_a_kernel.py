"""Class grading against a real kernel's "run all", on lessons with seeded edits.

Nothing may show that demonstrations are skipped or that the grader is sealed. For a longer run,
set GRADER_TEST_SEEDS to the number of students per lesson.
"""

import json
import os
import subprocess
import threading
from contextlib import closing

import nbformat
import pytest
from nbclient import NotebookClient

from grader.classroom.protocol import Limits, SubmissionJob
from grader.classroom.reading.notebook import read_notebook
from grader.classroom.running.launch import Launcher
from grader.classroom.running.pool import run_all
from grader.classroom.running.trial import Trial
from grader.course import COURSE
from tests.classroom.inside.habits import STUMBLES, Student
from tests.classroom.making import needs_linux, notebook

pytestmark = needs_linux

SEEDS = range(int(os.environ.get("GRADER_TEST_SEEDS", 1)))
STUDENTS = [(number, seed) for number in COURSE.lesson_numbers() for seed in SEEDS]
WATCH_THE_CARDS = """\
import grader.views.attempts as _attempts
_cards, _check = [], _attempts.check
_attempts.check = lambda *given: _cards.append(_check(*given)) or _cards[-1]"""
# The documented allowance: the better of the last attempt and the name's final value.
TELL_THE_MARKS = """\
_marks = {{}}
for _name in {exercises}:
    _tried = [c.nota for c in _cards if c.titulo == _name and c.status != "pendente"][-1:]
    _final = [_check(_name, globals()[_name]).nota] if _name in globals() else []
    _marks[_name] = max([0, *_tried, *_final])
print(__import__("json").dumps(_marks))"""


def exercises_of(number):
    return [exercise.id for exercise in COURSE.lesson(number).exercises]


@pytest.fixture(scope="module")
def in_class():
    def trials():
        for number, seed in STUDENTS:
            code = read_notebook(notebook(Student(number, seed).edited())).code
            job = SubmissionJob(code, exercises_of(number), Limits())
            yield (number, seed), Trial(COURSE.lesson(number), job)

    with closing(Launcher(Limits(), True, COURSE)) as launcher:
        return dict(run_all(trials(), launcher, 2, threading.Event()))


def in_a_kernel(number, sources, folder):
    """The marks, and each failed cell's error."""
    around = [WATCH_THE_CARDS, *sources, TELL_THE_MARKS.format(exercises=exercises_of(number))]
    ran = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, around)))
    client = NotebookClient(ran, timeout=120, allow_errors=True, coalesce_streams=True)
    client.execute(cwd=folder, stderr=subprocess.DEVNULL)
    errors = {
        at: (output.ename, output.evalue)
        for at, cell in enumerate(ran.cells[1:-1])
        for output in cell.outputs
        if output.output_type == "error"
    }
    return json.loads(ran.cells[-1].outputs[-1].text), errors


@pytest.mark.parametrize(("number", "seed"), STUDENTS, ids=[f"aula{n}-{s}" for n, s in STUDENTS])
def test_the_marks_and_the_values_are_the_kernels(in_class, number, seed, tmp_path):
    sources = Student(number, seed).edited()
    marks, errors = in_a_kernel(number, sources, tmp_path)
    outcome = in_class[number, seed]
    ours = {name: result.nota for name, result in outcome.results.items()}
    assert not outcome.interruption and "patched the grader" not in outcome.facts
    # By the kernel's errors alone: a fault in the skipping would cause errors of our own.
    if any(kind != "Visto" and sources[at] not in STUMBLES for at, (kind, _) in errors.items()):
        # The other allowances: the rest of a failed cell runs, and one that came too early reruns.
        assert all(ours[name] >= mark for name, mark in marks.items()), (ours, marks)
        return
    assert ours == marks
    assert outcome.failures.keys() == errors.keys()
    for at, (kind, value) in errors.items():
        if kind == "Visto":
            assert " ".join(value.split()) in outcome.failures[at][0], sources[at]
