"""nbval skips the timed cells of lesson 07, and a busy machine can store other figures in them."""

import re

import nbformat

from grader.notebooks.files import notebook_path


def test_the_stored_timings_are_those_of_the_prose():
    cells = nbformat.read(notebook_path("solutions", "07"), 4).cells
    printed = "".join(out.get("text", "") for cell in cells for out in cell.get("outputs", []))
    timings = re.findall(r"^(\d+\.\d) s$", printed, re.MULTILINE)
    assert timings == ["0.3", "0.2", "0.2"], "Run `grader autor gerar 07` on a quiet machine."
