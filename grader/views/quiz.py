"""A quiz question as widgets."""

from collections.abc import Callable

import ipywidgets
from markupsafe import Markup

from grader.engine.lesson import Option, Question
from grader.progress import store
from grader.progress.marks import Marks
from grader.views.html import View, panel, paragraph, prose
from grader.views.lookup import find_question
from grader.views.quiz_text import feedback_on, instruction, when_right, when_wrong, without_widgets
from grader.views.widget import WidgetView, announced

# The stock controls hold one short line each, and cut off or overlap anything longer.
_CSS = """
.grader-quiz .widget-radio, .grader-quiz .widget-checkbox { width: auto; height: auto }
.grader-quiz .widget-radio-box { margin: 0; min-width: 0 }
.grader-quiz .widget-radio-box label, .grader-quiz .widget-checkbox label {
  display: block; position: relative; height: auto; padding: 5px 0 5px 36px; line-height: 1.5;
  white-space: normal; overflow-wrap: anywhere; cursor: pointer; font-size: 14px }
.grader-quiz .widget-radio-box label input, .grader-quiz .widget-checkbox label input {
  position: absolute; left: 12px; top: 8px; width: 15px; height: 15px; margin: 0 }
"""


def _checkbox(option: Option, ticked: bool) -> ipywidgets.Checkbox:
    label = Markup('<span class="tex2jax_ignore mathjax_ignore">{}</span>').format(
        prose(option.text)
    )
    box = ipywidgets.Checkbox(ticked, description=str(label), indent=False)
    # Version 7 always reads the label as HTML, and takes this as a plain attribute.
    box.description_allow_html = True
    return box


class Quiz(WidgetView):
    """`mark` is the best that the learner has had on the question, if they ever answered it."""

    def __init__(
        self, question: Question, on_answer: Callable[[bool], None], mark: float | None = None
    ) -> None:
        self.question = question
        self.on_answer = on_answer
        chosen = question.right_positions if mark == 1 else set()
        if question.multiple:
            self.controls = [_checkbox(o, at in chosen) for at, o in enumerate(question.options)]
        else:
            labels = [(o.text.replace("`", ""), at) for at, o in enumerate(question.options)]
            self.controls = [
                ipywidgets.RadioButtons(options=labels, value=min(chosen, default=None))
            ]
        self.button = ipywidgets.Button(description="Responder", button_style="primary")
        self.button.on_click(self._answer)
        self.feedback = ipywidgets.HTML()
        heading = panel("info", question.prompt, [paragraph(instruction(question))])
        parts = [ipywidgets.HTML(str(heading)), *self.controls, self.button, self.feedback]
        super().__init__(parts, without_widgets(question, None), _CSS)
        self.add_class("grader-quiz")
        if mark == 1:
            self._show(when_right(question, "✓ Você já acertou esta. Pode refazer: o acerto fica."))
        elif mark is not None:
            self._show(when_wrong(question, "✗ Você já respondeu esta, mas ainda não acertou."))

    def _chosen(self) -> set[int]:
        if self.question.multiple:
            return {at for at, box in enumerate(self.controls) if box.value}
        return {self.controls[0].value} - {None}

    def _answer(self, _: object) -> None:
        if chosen := self._chosen():
            self.on_answer(chosen == self.question.right_positions)
            self._show(feedback_on(self.question, chosen))
        else:
            self.feedback.value = announced(feedback_on(self.question, chosen).html)

    def _show(self, feedback: View) -> None:
        self.feedback.value = announced(feedback.html)
        self.set_fallback(without_widgets(self.question, feedback))


def ask(question_id: str) -> Quiz:
    def keep(correct: bool) -> None:
        store.current().add(Marks(perguntas={question_id: float(correct)}))

    question, is_own = find_question(question_id)
    if is_own:
        return Quiz(question, lambda _: None)
    return Quiz(question, keep, store.current().load().perguntas.get(question_id))
