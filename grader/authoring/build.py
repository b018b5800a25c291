"""From a lesson's one source in `solutions/` to its stored outputs and its copy in `lessons/`."""

import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from grader.authoring.execute import execute
from grader.authoring.setup_cell import setup_cell
from grader.course import COURSE
from grader.engine.lesson import Lesson
from grader.errors import CourseError
from grader.notebooks.answers import answer_cell, answered_id
from grader.notebooks.files import folder, notebook_path
from grader.notebooks.handout import METADATA_KEY, SETUP_TITLE, Handout
from grader.views.widget import WIDGET_MIME


def build(number: str, run: bool = True) -> Path:
    """Tidy the solution, renew its outputs if `run`, and write the lesson. Returns its path."""
    lesson = COURSE.lesson(number)
    source = notebook_path("solutions", lesson.number)
    solution = tidied(nbformat.read(source, as_version=4), lesson)
    nbformat.write(solution, source)
    if run:
        solution = tidied(execute(source), lesson)
        nbformat.write(solution, source)
    target = folder("lessons") / source.name
    nbformat.write(with_starters(solution, lesson), target)
    return target


def tidied(solution: NotebookNode, lesson: Lesson, own: bool = False) -> NotebookNode:
    """The solution with the set-up cell under its title, and nothing of the author's machine."""
    code = [cell.source for cell in solution.cells if cell.cell_type == "code"]
    answered = [found for source in code if (found := answered_id(source))]
    declared = [exercise.id for exercise in lesson.exercises]
    if answered != declared:
        raise CourseError(
            f"A aula {lesson.number} declara {declared}, mas as células que terminam em "
            f'`verificar("id", id)` são {answered}. As duas listas precisam ser iguais.'
        )
    handout = Handout(lesson.number, declared, own)
    title, *rest = (_tidied_cell(c) for c in solution.cells if not c.source.startswith(SETUP_TITLE))
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        METADATA_KEY: str(handout),
    }
    notebook: NotebookNode = nbformat.v4.new_notebook(
        cells=[title, setup_cell(handout), *rest], metadata=metadata
    )
    return notebook


def _tidied_cell(cell: NotebookNode) -> NotebookNode:
    cell = copy.deepcopy(cell)
    cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
    for output in cell.get("outputs", []):
        # A stored widget has no kernel behind it: readers get the plain version.
        output.get("data", {}).pop(WIDGET_MIME, None)
    return cell


def with_starters(solution: NotebookNode, lesson: Lesson) -> NotebookNode:
    starters = {exercise.id: exercise.starter for exercise in lesson.exercises}
    notebook = copy.deepcopy(solution)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
            if exercise_id := answered_id(cell.source):
                cell.source = answer_cell(exercise_id, starters[exercise_id])
    return notebook
