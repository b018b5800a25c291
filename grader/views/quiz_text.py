"""What a quiz says, whether a widget, the site or Moodle shows it."""

from collections.abc import Iterable
from string import ascii_lowercase

from markupsafe import Markup

from grader.engine.lesson import Option, Question
from grader.views.html import View, folded, note, panel, paragraph, prose


def explained(option: Option) -> Markup:
    verdict = "✓ Certa" if option.correct else "✗ Errada"
    return Markup(
        '<div style="margin-top:8px"><strong>{}:</strong> {}<br><em>{}</em></div>'
    ).format(verdict, prose(option.text), prose(option.explanation))


def instruction(question: Question) -> str:
    return "Marque todas as certas." if question.multiple else "Escolha uma."


def without_widgets(question: Question, feedback: View | None) -> View:
    options = [f"{a}) {o.text}" for a, o in zip(ascii_lowercase, question.options, strict=False)]
    lines = [instruction(question), *options]
    text = "\n".join([question.prompt, *lines])
    if feedback:
        html = panel("info", question.prompt, map(paragraph, lines)) + feedback.html
        return View(html, f"{text}\n{feedback.text}")
    answer = folded("Ver a resposta", map(explained, question.options))
    return View(panel("info", question.prompt, [*map(paragraph, lines), answer]), text)


def when_right(question: Question, title: str) -> View:
    right_first = sorted(question.options, key=lambda option: not option.correct)
    return View(panel("good", title, map(explained, right_first)), title)


def when_wrong(question: Question, title: str, slips: Iterable[int] = ()) -> View:
    everything = [explained(option) for option in question.options]
    rest = folded("Ver a explicação de todas as opções", everything)
    title += " Tente de novo."
    return View(panel("bad", title, [*(everything[at] for at in slips), rest]), title)


def feedback_on(question: Question, chosen: set[int]) -> View:
    if not chosen:
        return note("neutral", "Marque uma opção antes de responder.")
    if chosen == question.right_positions:
        return when_right(question, "✓ Isso mesmo.")
    if slips := chosen - question.right_positions:
        return when_wrong(question, "✗ Ainda não.", sorted(slips))
    return when_wrong(question, "✗ O que você marcou está certo, mas falta opção.")
