"""Times each solution against a notebook of its imports alone: `python -m benchmarks.notebooks`."""

import ast
import tempfile
from functools import partial
from pathlib import Path

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from benchmarks.timing import milliseconds, row
from grader.authoring.execute import execute
from grader.course import COURSE
from grader.notebooks.files import notebook_path


def _imports_alone(solution: Path) -> nbformat.NotebookNode:
    cells = nbformat.read(solution, as_version=4).cells
    code = [TransformerManager().transform_cell(c.source) for c in cells if c.cell_type == "code"]
    statements = [node for source in code for node in ast.parse(source).body]
    imports = [ast.unparse(n) for n in statements if isinstance(n, ast.Import | ast.ImportFrom)]
    # These are the imports that `conectar` and `roteiro` make on the lesson's behalf.
    if any("conectar(" in source or "roteiro(" in source for source in code):
        imports.append("from langchain_openai import ChatOpenAI")
    empty: nbformat.NotebookNode = nbformat.v4.new_notebook()
    empty.cells.append(nbformat.v4.new_code_cell("\n".join(imports)))
    return empty


def main() -> None:
    row("Lesson", "whole, ms", "imports alone, ms", "ratio")
    with tempfile.TemporaryDirectory() as scratch:
        baseline = Path(scratch, "imports.ipynb")
        for number in COURSE.lesson_numbers():
            solution = notebook_path("solutions", number)
            nbformat.write(_imports_alone(solution), baseline)
            whole, alone = (milliseconds(partial(execute, p), runs=3) for p in (solution, baseline))
            row(number, round(whole), round(alone), whole / alone)
    print()


if __name__ == "__main__":
    main()
