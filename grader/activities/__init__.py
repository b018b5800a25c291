"""A teacher's own activities and generated exams. See docs/atividades.md and docs/provas.md."""

from pathlib import Path

from grader.activities.activity import Activity
from grader.activities.exam import Exam
from grader.engine.collection import Collection


def open_collection(path: Path) -> Collection:
    """An activity's notebook or an exam's folder. None of its code runs until it is needed."""
    return Exam.open(path) if path.is_dir() else Activity.open(path)
