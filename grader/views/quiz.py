"""A quiz question as widgets."""

from collections.abc import Callable
from string import ascii_lowercase

import ipywidgets
from markupsafe import Markup

from grader.course import COURSE
from grader.engine.lesson import Option, Question
from grader.progress import store
from grader.progress.marks import Marks
from grader.views.html import View, folded, panel, paragraph, prose
from grader.views.widget import WidgetView

# The stock controls hold one short line each, and cut off or overlap anything longer.
_STYLE = Markup("""<style>
.grader-quiz .widget-html-content { line-height: 1.5; min-width: 0 }
.grader-quiz .widget-radio, .grader-quiz .widget-checkbox { width: auto; height: auto }
.grader-quiz .widget-radio-box { margin: 0; min-width: 0 }
.grader-quiz .widget-radio-box label, .grader-quiz .widget-checkbox label {
  display: block; position: relative; height: auto; padding: 5px 0 5px 36px; line-height: 1.5;
  white-space: normal; overflow-wrap: anywhere; cursor: pointer; font-size: 14px }
.grader-quiz .widget-radio-box label input, .grader-quiz .widget-checkbox label input {
  position: absolute; left: 12px; top: 8px; width: 15px; height: 15px; margin: 0 }
.grader-quiz input:focus-visible, .grader-quiz button:focus-visible {
  outline: 2px solid rgb(56,139,253) !important; outline-offset: 2px }
</style>""")


def _explained(option: Option) -> Markup:
    verdict = "✓ Certa" if option.correct else "✗ Errada"
    return Markup(
        '<div style="margin-top:8px"><strong>{}:</strong> {}<br><em>{}</em></div>'
    ).format(verdict, prose(option.text), prose(option.explanation))


def _instruction(question: Question) -> str:
    return "Marque todas as certas." if question.multiple else "Escolha uma."


def _without_widgets(question: Question) -> View:
    options = [f"{a}) {o.text}" for a, o in zip(ascii_lowercase, question.options, strict=False)]
    lines = [_instruction(question), *options]
    answer = folded("Ver a resposta", map(_explained, question.options))
    html = panel("info", question.prompt, [*map(paragraph, lines), answer])
    return View(html, "\n".join([question.prompt, *lines]))


def _feedback(question: Question, chosen: set[int]) -> Markup:
    everything = [_explained(option) for option in question.options]
    if chosen == question.right_positions:
        right_first = sorted(question.options, key=lambda option: not option.correct)
        return panel("good", "✓ Isso mesmo.", map(_explained, right_first))
    slips = [everything[at] for at in sorted(chosen - question.right_positions)]
    title = "✗ Ainda não." if slips else "✗ O que você marcou está certo, mas falta opção."
    rest = folded("Ver a explicação de todas as opções", everything)
    return panel("bad", f"{title} Tente de novo.", [*slips, rest])


def _checkbox(option: Option) -> ipywidgets.Checkbox:
    label = Markup('<span class="tex2jax_ignore mathjax_ignore">{}</span>').format(
        prose(option.text)
    )
    box = ipywidgets.Checkbox(description=str(label), indent=False)
    # Version 7 always reads the label as HTML, and takes this as a plain attribute.
    box.description_allow_html = True
    return box


class Quiz(WidgetView):
    def __init__(self, question: Question, on_answer: Callable[[bool], None]) -> None:
        self.question = question
        self.on_answer = on_answer
        if question.multiple:
            self.controls = [_checkbox(option) for option in question.options]
        else:
            labels = [(o.text.replace("`", ""), at) for at, o in enumerate(question.options)]
            self.controls = [ipywidgets.RadioButtons(options=labels, value=None)]
        self.button = ipywidgets.Button(description="Responder", button_style="primary")
        self.button.on_click(self._answer)
        self.feedback = ipywidgets.HTML()
        heading = panel("info", question.prompt, [paragraph(_instruction(question))])
        parts = [ipywidgets.HTML(str(_STYLE + heading)), *self.controls, self.button, self.feedback]
        super().__init__(parts, _without_widgets(question))
        self.add_class("grader-quiz")

    def _chosen(self) -> set[int]:
        if self.question.multiple:
            return {at for at, box in enumerate(self.controls) if box.value}
        return {self.controls[0].value} - {None}

    def _answer(self, _: object) -> None:
        chosen = self._chosen()
        if chosen:
            html = _feedback(self.question, chosen)
            self.on_answer(chosen == self.question.right_positions)
        else:
            html = panel("neutral", "Marque uma opção antes de responder.")
        self.feedback.value = str(Markup('<div role="status">{}</div>').format(html))


def ask(question_id: str) -> Quiz:
    def keep(correct: bool) -> None:
        store.current().add(Marks(perguntas={question_id: float(correct)}))

    return Quiz(COURSE.find_question(question_id)[1], keep)
