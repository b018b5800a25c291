import sys
from types import ModuleType

import pytest

from grader import dica, quiz, solucao, tutor, verificar
from grader.engine.exercise import Exercise
from grader.errors import CourseError
from grader.notebooks.answers import Solution
from grader.notebooks.handout import Handout
from grader.progress import store
from grader.progress.marks import Marks
from grader.views import lookup

DECLARATION = """
from grader.checking import *

Exercise(
    "calcular_troco",
    "Dobrar",
    "def calcular_troco(n): ...",
    [is_function("n"), returns("Dobra", Case({"n": 2}, 4))],
    hints="Multiplique.",
)
hidden("calcular_troco", returns("Dobra três", Case({"n": 3}, 6)))
Question("minha", "Quem roda a ferramenta?", right("O programa", "Sim."), wrong("O modelo", "Não."))
"""


@pytest.fixture
def notebook(monkeypatch):
    module = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", module)
    return vars(module)


def test_a_declared_exercise_comes_before_the_courses_and_leaves_its_progress_alone(notebook):
    exec(DECLARATION, notebook)
    assert verificar("calcular_troco", lambda n: 2 * n).status == "correto"
    assert "Multiplique." in dica("calcular_troco").text
    assert "solucao" not in dica("calcular_troco").text
    assert "não veio" in solucao("calcular_troco").text
    question = quiz("minha")
    question.controls[0].value = min(question.question.right_positions)
    question.button.click()
    assert "Isso mesmo" in question.feedback.value
    assert store.current().load() == Marks()


def test_verificar_runs_no_hidden_check(notebook):
    exec(DECLARATION, notebook)
    assert [c.texto for c in verificar("calcular_troco", lambda n: 4).criterios] == ["Dobra"]


def test_what_other_code_declares_is_not_the_notebooks(notebook):
    exec(DECLARATION, {"__name__": "__main__"})
    assert lookup.find_exercise("calcular_troco").exercise.title != "Dobrar"


def test_an_exam_gives_no_help_even_on_the_courses_exercises(notebook):
    exec(f"{DECLARATION}\nwithout_help()", notebook)
    for helper in (dica, solucao, tutor):
        for name in ("calcular_troco", "limpar_cep"):
            assert "Numa prova" in helper(name).text


def test_an_exercise_whose_cell_was_not_run_is_not_taken_for_the_courses(notebook):
    notebook["_ih"] = [f"# {Handout('lista1', ['calcular_troco'], own=True)}"]
    with pytest.raises(CourseError, match="Rode antes a célula `# corretor`"):
        verificar("calcular_troco", len)


def test_an_added_exercise_keeps_its_own_marks_until_another_takes_its_id(notebook):
    exec(DECLARATION, notebook)
    checks = lookup.find_exercise("calcular_troco").exercise.checks
    marks = []
    exercise = Exercise("calcular_troco", "Treino", "calcular_troco = 0", checks)
    solution = Solution("calcular_troco", "", "a resposta")
    lookup.add(lookup.Found(exercise, lambda: solution, lambda mark: marks.append(mark) or ""))
    verificar("calcular_troco", lambda n: 2 * n)
    assert "a resposta" in solucao("calcular_troco").text
    exec(DECLARATION, notebook)
    verificar("calcular_troco", lambda n: 0)
    assert marks == [1.0]
