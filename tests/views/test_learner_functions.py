import json
import subprocess
import sys

import pytest

import grader
from grader.course import COURSE
from grader.errors import CourseError
from grader.model.script import Script
from grader.progress import store
from grader.progress.marks import Marks
from grader.views import help, tutor
from tests.answers import define, editor


@pytest.fixture(autouse=True)
def no_hints_given():
    help._hints_given.clear()


@pytest.mark.parametrize(
    "function", [grader.dica, grader.solucao, lambda id: grader.verificar(id, 1)]
)
def test_a_mistyped_id_suggests_the_right_one(function):
    with pytest.raises(CourseError, match='Você quis dizer "count_text"'):
        function("Count_txt")
    with pytest.raises(CourseError, match="entre aspas"):
        function(print)


def test_the_learners_text_stays_text_on_the_card():
    html = grader.verificar("calcular_troco", lambda a, b: "<img src=x>")._repr_html_()
    assert "&lt;img src=x&gt;" in html and "<img" not in html


def test_hints_come_one_at_a_time_and_end_at_the_solution():
    first, second, third = COURSE.find_exercise("count_text")[1].hints
    shown = [grader.dica("count_text").text for _ in range(4)]
    assert first in shown[0] and second not in shown[0]
    assert second in shown[1] and third not in shown[1]
    assert third in shown[3] and 'solucao("count_text")' in shown[3]


def test_the_solution_is_the_notebooks():
    assert COURSE.solution("calculate").source in grader.solucao("calculate").text


def test_a_quiz_is_answered_wrongly_then_rightly():
    quiz, question = grader.quiz("mil_com_ponto"), COURSE.find_question("mil_com_ponto")[1]
    (right,) = question.right_positions
    quiz.button.click()
    assert "Marque uma opção" in quiz.feedback.value
    for choice, verdict, mark in [((right + 1) % 4, "✗ Ainda não", 0), (right, "✓ Isso mesmo", 1)]:
        quiz.controls[0].value = choice
        quiz.button.click()
        assert verdict in quiz.feedback.value
        assert quiz.feedback.value.count("<em>") >= 4
        assert store.current().load().perguntas == {"mil_com_ponto": mark}


def test_multiple_choice_needs_all_the_right_options():
    quiz = grader.quiz("o_que_o_modelo_ve")
    for position in quiz.question.right_positions:
        assert "Isso mesmo" not in quiz.feedback.value
        quiz.controls[position].value = True
        quiz.button.click()
    assert "Isso mesmo" in quiz.feedback.value


def test_a_quiz_is_readable_without_widgets():
    bundle = grader.quiz("erro_legivel")._repr_mimebundle_()
    assert "Ver a resposta" in bundle["text/html"] and "d) " in bundle["text/plain"]


@pytest.mark.parametrize("question_id", ["mil_com_ponto", "o_que_o_modelo_ve"])
def test_a_quiz_run_again_shows_how_it_was_answered(question_id):
    assert grader.quiz(question_id).feedback.value == ""
    store.current().add(Marks(perguntas={question_id: 0}))
    missed = grader.quiz(question_id)
    assert "ainda não acertou" in missed.feedback.value
    assert not any(control.value for control in missed.controls)
    store.current().add(Marks(perguntas={question_id: 1}))
    quiz = grader.quiz(question_id)
    assert "já acertou" in quiz.feedback.value and "já acertou" in repr(quiz)
    quiz.button.click()
    assert "Isso mesmo" in quiz.feedback.value


def test_the_tutor_with_no_live_model_says_so_and_gives_a_hint():
    text = grader.tutor("count_text", "por que falhou?").text
    assert "modelo ao vivo" in text and COURSE.find_exercise("count_text")[1].hints[0] in text


def test_the_tutor_is_sent_the_attempt_and_not_the_solution(monkeypatch):
    script = Script("Olhe o <b>split</b>.")
    monkeypatch.setattr(tutor, "live_model", script.llm)
    grader.verificar("count_text", define("count_text", editor("count_text")("[.!?]", "[.]")))
    view = grader.tutor("count_text", "por que falhou?")
    sent = script.requests[0]["messages"][-1]["content"]
    for part in ("Pronto quando", 'r"[.]"', "Falhou: Conta as frases", "por que falhou?"):
        assert part in sent
    assert "[.!?]" not in sent
    assert "Opinião de um modelo" in view.text and "&lt;b&gt;split" in view.html


def test_listar_gives_the_published_shape():
    listing = json.loads(
        subprocess.check_output([sys.executable, "-m", "grader", "listar", "--json"])
    )
    assert {"id": "calculate", "aula": "02", "titulo": "Uma calculadora sem eval"} in listing[
        "exercicios"
    ]
    question = listing["perguntas"][0]
    assert set(question) == {"id", "aula", "enunciado", "opcoes"}
    assert set(question["opcoes"][0]) == {"texto", "correta", "explicacao"}
