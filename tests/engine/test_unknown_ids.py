"""A slip of the learner's, or a lesson newer than the package?"""

import sys

import pytest

from grader.authoring.setup_cell import setup_cell
from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.handout import Handout


def refusal(find, name):
    with pytest.raises(CourseError) as error:
        find(name)
    return str(error.value)


def test_the_setup_cell_tells_a_newer_lesson_from_a_slip(monkeypatch):
    cell = setup_cell(Handout("02", ("count_text", "count_texts")))
    monkeypatch.setattr(sys.modules["__main__"], "_ih", ["", cell.source], raising=False)
    newer = refusal(COURSE.find_exercise, "count_texts")
    assert newer.startswith("Esta aula é mais nova") and "README" in newer
    assert refusal(COURSE.find_exercise, "cont_text").endswith('Você quis dizer "count_text"?')


@pytest.mark.parametrize("find", [COURSE.find_exercise, COURSE.find_question])
def test_without_that_evidence_both_causes_are_given(find):
    message = refusal(find, "zzzz")
    assert "Copie o nome" in message and "Se o nome já veio assim" in message


def test_a_name_of_the_other_kind_is_not_blamed_on_the_installation():
    assert refusal(COURSE.find_question, "calcular_troco").startswith('"calcular_troco" é um exerc')
    assert refusal(COURSE.find_exercise, "cartao_pendente").endswith('`quiz("cartao_pendente")`.')
