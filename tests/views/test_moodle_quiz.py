from xml.etree.ElementTree import fromstring

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course import COURSE
from grader.engine.lesson import Lesson, Option, Question
from grader.views.moodle_quiz import as_moodle_xml

# Moodle refuses a question with any other fraction.
FRACTIONS = {"100", "50", "33.33333", "25", "20", "0"}


def shown(element, path):
    return BeautifulSoup(f"<p>{element.findtext(path)}</p>", "html.parser").get_text()


def test_every_question_goes_to_its_lessons_category_with_its_explanations():
    exported = iter(fromstring(as_moodle_xml(COURSE.lessons()).encode("ascii")))
    for lesson in COURSE.lessons():
        assert next(exported).findtext("category/text").endswith(f"/{lesson.number} {lesson.title}")
        for question in lesson.questions:
            element = next(exported)
            assert shown(element, "questiontext/text") == question.prompt.replace("`", "")
            assert element.findtext("single") == str(not question.multiple).lower()
            answers = element.findall("answer")
            for option, answer in zip(question.options, answers, strict=True):
                assert shown(answer, "text") == option.text.replace("`", "")
                assert shown(answer, "feedback/text") == option.explanation.replace("`", "")
                assert answer.get("fraction").removeprefix("-") in FRACTIONS
                assert (float(answer.get("fraction")) > 0) == option.correct
            points = [float(answer.get("fraction")) for answer in answers]
            assert sum(each for each in points if each > 0) == pytest.approx(100)
            assert sum(points) == pytest.approx(0 if question.multiple else 100, abs=1e-3)
    assert next(exported, None) is None


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text("<>&]\"'ção×✓;#b", min_size=1))
def test_text_stays_text(text):
    question = Question("q", text, Option(text, text, True), Option("não", "não", False))
    _, element = fromstring(as_moodle_xml([Lesson("99", text, [], [question])]))
    assert shown(element, "questiontext/text") == text
    assert text in [shown(answer, "text") for answer in element.findall("answer")]
