"""A quiz question as widgets."""

from collections.abc import Callable, Iterable
from string import ascii_lowercase

import ipywidgets
from markupsafe import Markup

from grader.engine.lesson import Option, Question
from grader.progress import store
from grader.progress.marks import Marks
from grader.views.html import View, folded, panel, paragraph, prose
from grader.views.lookup import find_question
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


def _explained(option: Option) -> Markup:
    verdict = "✓ Certa" if option.correct else "✗ Errada"
    return Markup(
        '<div style="margin-top:8px"><strong>{}:</strong> {}<br><em>{}</em></div>'
    ).format(verdict, prose(option.text), prose(option.explanation))


def _instruction(question: Question) -> str:
    return "Marque todas as certas." if question.multiple else "Escolha uma."


def _without_widgets(question: Question, feedback: View | None) -> View:
    options = [f"{a}) {o.text}" for a, o in zip(ascii_lowercase, question.options, strict=False)]
    lines = [_instruction(question), *options]
    text = "\n".join([question.prompt, *lines])
    if feedback:
        html = panel("info", question.prompt, map(paragraph, lines)) + feedback.html
        return View(html, f"{text}\n{feedback.text}")
    answer = folded("Ver a resposta", map(_explained, question.options))
    return View(panel("info", question.prompt, [*map(paragraph, lines), answer]), text)


def _right(question: Question, title: str) -> View:
    right_first = sorted(question.options, key=lambda option: not option.correct)
    return View(panel("good", title, map(_explained, right_first)), title)


def _wrong(question: Question, title: str, slips: Iterable[int] = ()) -> View:
    everything = [_explained(option) for option in question.options]
    rest = folded("Ver a explicação de todas as opções", everything)
    title += " Tente de novo."
    return View(panel("bad", title, [*(everything[at] for at in slips), rest]), title)


def _feedback(question: Question, chosen: set[int]) -> View:
    if chosen == question.right_positions:
        return _right(question, "✓ Isso mesmo.")
    if slips := chosen - question.right_positions:
        return _wrong(question, "✗ Ainda não.", sorted(slips))
    return _wrong(question, "✗ O que você marcou está certo, mas falta opção.")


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
        heading = panel("info", question.prompt, [paragraph(_instruction(question))])
        parts = [ipywidgets.HTML(str(heading)), *self.controls, self.button, self.feedback]
        super().__init__(parts, _without_widgets(question, None), _CSS)
        self.add_class("grader-quiz")
        if mark == 1:
            self._show(_right(question, "✓ Você já acertou esta. Pode refazer: o acerto fica."))
        elif mark is not None:
            self._show(_wrong(question, "✗ Você já respondeu esta, mas ainda não acertou."))

    def _chosen(self) -> set[int]:
        if self.question.multiple:
            return {at for at, box in enumerate(self.controls) if box.value}
        return {self.controls[0].value} - {None}

    def _answer(self, _: object) -> None:
        if chosen := self._chosen():
            self.on_answer(chosen == self.question.right_positions)
            self._show(_feedback(self.question, chosen))
        else:
            reminder = panel("neutral", "Marque uma opção antes de responder.")
            self.feedback.value = announced(reminder)

    def _show(self, feedback: View) -> None:
        self.feedback.value = announced(feedback.html)
        self.set_fallback(_without_widgets(self.question, feedback))


def ask(question_id: str) -> Quiz:
    def keep(correct: bool) -> None:
        store.current().add(Marks(perguntas={question_id: float(correct)}))

    question, is_own = find_question(question_id)
    if is_own:
        return Quiz(question, lambda _: None)
    return Quiz(question, keep, store.current().load().perguntas.get(question_id))
