"""The course's questions as Moodle XML, for `grader listar --moodle`."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from markupsafe import Markup

from grader.engine.lesson import Lesson, Option, Question
from grader.views.html import prose
from grader.views.quiz_text import explained

_CATEGORY = "$course$/top/Ferramentas para LLMs"


def as_moodle_xml(lessons: Iterable[Lesson]) -> str:
    """In ASCII, so that no terminal's encoding can spoil an accent."""
    quiz = Element("quiz")
    for lesson in lessons:
        # A single slash would start a subcategory.
        name = f"{lesson.number} {lesson.title}".replace("/", "//")
        _text(SubElement(quiz, "question", type="category"), "category", f"{_CATEGORY}/{name}")
        quiz.extend(map(_question, lesson.questions))
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, "us-ascii").decode()}'


def _question(question: Question) -> Element:
    element = Element("question", type="multichoice")
    _text(element, "name", question.id)
    _text(element, "questiontext", prose(question.prompt))
    _text(element, "generalfeedback", Markup().join(map(explained, question.options)))
    settings = {
        "idnumber": question.id,
        "defaultgrade": "1",
        "single": "false" if question.multiple else "true",
        "shuffleanswers": "true",
        "answernumbering": "abc",
        "showstandardinstruction": "1",
    }
    for name, value in settings.items():
        SubElement(element, name).text = value
    for option in question.options:
        answer = _text(element, "answer", prose(option.text))
        answer.set("fraction", f"{_percent(question, option):.7g}")
        _text(answer, "feedback", prose(option.explanation))
    return element


def _percent(question: Question, option: Option) -> float:
    """Where several are right, the wrong ones take it all back: ticking every box earns nothing."""
    share = 100 / sum(each.correct == option.correct for each in question.options)
    return share if option.correct else -share if question.multiple else 0


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag, {"format": "html"} if isinstance(text, Markup) else {})
    # As a plain string, or the serialiser's own escaping would be escaped again.
    SubElement(element, "text").text = str(text)
    return element
