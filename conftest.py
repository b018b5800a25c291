"""Keeps every test off the user's settings, and tells nbval's kernels which status to demand."""

import os
import tempfile
from pathlib import Path

import pytest

from grader.authoring.execute import clean_settings

pytest_plugins = ["tests.offline.plugin", "tests.kernels.plugin", "tests.longest_first"]

_EXPECTED = {"solutions": "correto", "lessons": "pendente"}
_scratch = tempfile.TemporaryDirectory(prefix="grader-tests-")


def pytest_unconfigure() -> None:
    _scratch.cleanup()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    # A notebook's kernel starts in the set-up of its first cell, and inherits this environment.
    expected = _EXPECTED.get(item.path.parent.name, "") if item.path.suffix == ".ipynb" else ""
    os.environ.update(clean_settings(Path(tempfile.mkdtemp(dir=_scratch.name)), expected))
