"""Trials side by side."""

from collections.abc import Sequence

from markupsafe import Markup

from grader.prontas.lojinha import PERGUNTAS
from grader.text import clip
from grader.views.html import RGB, View, code_block, folded, footnote, panel, paragraph, prose
from grader.views.lab.trial import Outcome, Trial

# More columns than this do not fit a phone. Older trials stay in the folded details.
_COLUMNS = 3
_TITLE = "Qual ferramenta o modelo pediu"
_ROW = Markup('<tr style="background:none">{}</tr>')


def comparison(trials: Sequence[Trial]) -> View:
    shown = trials[-_COLUMNS:]
    models = list(dict.fromkeys(trial.model for trial in shown))
    remark = f"Modelo: {models[0]}."
    if len(models) > 1:
        remark = (
            " ".join(f"{trial.title}: {trial.model}." for trial in shown)
            + " Para comparar só as descrições, rode as outras no mesmo modelo, ao vivo."
        )
    html = panel("neutral", _TITLE, [_table(shown), footnote(remark), *map(_details, trials)])
    lines = [_TITLE, " | ".join(f"{trial.title}: {trial.score}" for trial in shown)]
    for at, question in enumerate(PERGUNTAS):
        lines += [question, "  " + " | ".join(_verdict(trial.outcomes[at]) for trial in shown)]
    return View(html, "\n".join([*lines, remark]))


def _verdict(outcome: Outcome) -> str:
    names = clip(" + ".join(name for name, _ in outcome.calls), 80)
    return f"{'✓' if outcome.correct else '✗'} {names or 'nenhuma'}"


def _table(trials: Sequence[Trial]) -> Markup:
    heading = Markup(
        '<th scope="col" style="text-align:left;vertical-align:bottom;padding:4px 2px;'
        'font-weight:normal">{}<br><strong style="font-size:1.3em">{}</strong></th>'
    )
    rows = [Markup().join(heading.format(trial.title, trial.score) for trial in trials)]
    for at, (question, expected) in enumerate(PERGUNTAS.items()):
        rows.append(
            Markup(
                '<td colspan="{}" style="text-align:left;padding:8px 4px 2px">{} '
                '<span style="opacity:.8;font-size:.9em">(certa: {})</span></td>'
            ).format(len(trials), question, expected)
        )
        rows.append(Markup().join(_cell(trial.outcomes[at]) for trial in trials))
    return Markup(
        '<table style="width:100%;table-layout:fixed;border-collapse:separate;border-spacing:2px;'
        'margin:6px 0;color:inherit;font-size:inherit">{}</table>'
    ).format(Markup().join(map(_ROW.format, rows)))


def _cell(outcome: Outcome) -> Markup:
    breakable = prose(_verdict(outcome)).replace("_", Markup("_<wbr>"))
    return Markup(
        '<td style="text-align:left;padding:3px 6px;font-size:.9em;border-radius:4px;'
        'background:rgba({},.22)">{}</td>'
    ).format(RGB["good" if outcome.correct else "bad"], breakable)


def _details(trial: Trial) -> Markup:
    body = [footnote(trial.model)]
    body += [paragraph(f"`{name}`: {text}") for name, text in trial.descriptions.items()]
    for question, outcome in zip(PERGUNTAS, trial.outcomes, strict=True):
        said = [outcome.text.strip(), *(f"{name}({args})" for name, args in outcome.calls)]
        body += [paragraph(question), code_block(clip("\n".join(filter(None, said)), 1_000))]
    return folded(f"{trial.title} ({trial.score}): descrições e respostas", body)
