"""Every lesson, confined, in one mixed batch."""

import random
import shutil

import pytest

from grader.course.catalog import lesson, lesson_numbers
from grader.notebooks.answers import answer_cell
from grader.notebooks.files import notebook_path
from tests.answers import graded, tables
from tests.classroom.making import corrigir, needs_linux, notebook

pytestmark = [needs_linux, pytest.mark.parametrize("number", lesson_numbers(), ids="aula{}".format)]


def sampled(number):
    """Right and wrong answers from the tables, by turns."""
    dice = random.Random(number)
    return {
        table.id: dice.choice(
            list(table.right.values())
            if at % 2
            else [source for source, said in table.wrong.values() if "terminou" not in said]
        )
        for at, table in enumerate(tables(number))
    }


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("turma")
    for number in lesson_numbers():
        for edition in ("solutions", "lessons"):
            shutil.copy(notebook_path(edition, number), folder / f"{edition}{number}.ipynb")
        answers = [answer_cell(name, source) for name, source in sampled(number).items()]
        (folder / f"sample{number}.ipynb").write_bytes(notebook(answers))
    graded = corrigir(folder, folder / "saida")["entregas"]
    return {entry["arquivo"].removesuffix(".ipynb"): entry for entry in graded}


@pytest.mark.parametrize(
    ("edition", "status", "grade"), [("solutions", "correto", 10), ("lessons", "pendente", 0)]
)
def test_the_course_own_notebooks(entries, number, edition, status, grade):
    entry = entries[edition + number]
    statuses = {name: result["status"] for name, result in entry["exercicios"].items()}
    assert statuses == {exercise.id: status for exercise in lesson(number).exercises}
    assert (entry["aula"], entry["situacao"], entry["nota"]) == (number, "corrigida", grade)
    assert entry["celulas_com_erro"] == entry["avisos"] == []


def test_results_are_those_of_verificar(entries, number):
    for name, source in sampled(number).items():
        result = graded(name, source.strip())
        expected = {"status": result.status, "nota": result.nota, "mensagens": result.mensagens}
        assert entries[f"sample{number}"]["exercicios"][name] == expected
