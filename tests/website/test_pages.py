"""The pages before Sphinx renders them. The rendered site is in tests/browser/test_site.py."""

import html
import json
import re

import pytest
from bs4 import BeautifulSoup

from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.answers import solutions_in
from grader.notebooks.files import notebook_path
from grader.views.quiz import Quiz
from website import parts
from website.build import build
from website.lessons import lesson_page


@pytest.mark.parametrize("number", COURSE.lesson_numbers(), ids=lambda n: f"aula{n}")
def test_a_lesson_shows_its_starters_and_questions_and_nothing_only_an_answer_has(number):
    lesson = COURSE.lesson(number)
    page = html.unescape(lesson_page(lesson, "", "aula.ipynb"))
    assert all(exercise.starter.strip() in page for exercise in lesson.exercises)
    assert all(f'id="quiz-{question.id}"' in page for question in lesson.questions)
    assert "rode esta célula de novo" not in page

    cells = json.loads(notebook_path("lessons", number).read_bytes())["cells"]
    handed_out = "\n".join("".join(cell["source"]) for cell in cells)
    answers = solutions_in(notebook_path("solutions", number)).values()
    lines = {line.strip() for answer in answers for line in answer.source.splitlines()}
    secret = {line for line in lines if len(line) > 25 and line not in handed_out}
    assert secret and not [line for line in secret if line in page]


def test_the_quiz_gives_the_widgets_feedback_for_every_reply():
    questions = COURSE.lesson("01").questions
    for question in {each.multiple: each for each in questions}.values():
        script = BeautifulSoup(parts.quiz(question), "html.parser").script
        feedback = json.loads(script.string)
        options = len(question.options)
        assert len(feedback) == (2**options if question.multiple else options + 1)
        for reply, shown in feedback.items():
            widget = Quiz(question, lambda _: None)
            for at in map(int, reply.split()):
                control = widget.controls[at if question.multiple else 0]
                control.value = True if question.multiple else at
            widget.button.click()
            assert shown in widget.feedback.value
        assert [reply for reply, shown in feedback.items() if "Isso mesmo" in shown] == [
            " ".join(map(str, sorted(question.right_positions)))
        ]


def test_a_fence_in_an_output_stays_inside_its_block():
    assert re.fullmatch(r"(`{5})text\n.*\n\1", parts.fenced("text", "a\n````\nb"), re.DOTALL)


def test_a_folder_with_other_files_is_not_replaced(tmp_path):
    (tmp_path / "notas.csv").touch()
    with pytest.raises(CourseError, match="outros arquivos"):
        build(tmp_path)
    with pytest.raises(CourseError, match="é um arquivo"):
        build(tmp_path / "notas.csv")
    assert (tmp_path / "notas.csv").exists()
