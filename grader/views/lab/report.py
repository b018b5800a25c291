"""Measurements side by side."""

from collections.abc import Sequence

from markupsafe import Markup

from grader.prontas.lojinha import PERGUNTAS
from grader.text import clip
from grader.views.html import RGB, View, code_block, folded, footnote, panel, paragraph, prose
from grader.views.lab.measurement import Measurement, ToolPick

# More columns than this do not fit a phone. Older measurements stay in the folded details.
_COLUMNS = 3
_TITLE = "Qual ferramenta o modelo pediu"
_ROW = Markup('<tr style="background:none">{}</tr>')


def comparison(measurements: Sequence[Measurement]) -> View:
    shown = measurements[-_COLUMNS:]
    models = list(dict.fromkeys(each.model for each in shown))
    remark = f"Modelo: {models[0]}."
    if len(models) > 1:
        remark = (
            " ".join(f"{each.title}: {each.model}." for each in shown)
            + " Para comparar só as descrições, rode as outras no mesmo modelo, ao vivo."
        )
    html = panel("neutral", _TITLE, [_table(shown), footnote(remark), *map(_details, measurements)])
    lines = [_TITLE, " | ".join(f"{each.title}: {each.score}" for each in shown)]
    for question in PERGUNTAS:
        lines += [question, "  " + " | ".join(_verdict(each.picks[question]) for each in shown)]
    return View(html, "\n".join([*lines, remark]))


def _verdict(pick: ToolPick) -> str:
    names = clip(" + ".join(name for name, _ in pick.calls), 80)
    return f"{'✓' if pick.correct else '✗'} {names or 'nenhuma'}"


def _table(measurements: Sequence[Measurement]) -> Markup:
    heading = Markup(
        '<th scope="col" style="text-align:left;vertical-align:bottom;padding:4px 2px;'
        'font-weight:normal">{}<br><strong style="font-size:1.3em">{}</strong></th>'
    )
    rows = [Markup().join(heading.format(each.title, each.score) for each in measurements)]
    for question, expected in PERGUNTAS.items():
        rows.append(
            Markup(
                '<td colspan="{}" style="text-align:left;padding:8px 4px 2px">{} '
                '<span style="opacity:.8;font-size:.9em">(certa: {})</span></td>'
            ).format(len(measurements), question, expected)
        )
        rows.append(Markup().join(_cell(each.picks[question]) for each in measurements))
    return Markup(
        '<table style="color:inherit;width:100%;table-layout:fixed;border-collapse:separate;'
        'border-spacing:2px;margin:6px 0;font-size:inherit">{}</table>'
    ).format(Markup().join(map(_ROW.format, rows)))


def _cell(pick: ToolPick) -> Markup:
    breakable = prose(_verdict(pick)).replace("_", Markup("_<wbr>"))
    return Markup(
        '<td style="text-align:left;padding:3px 6px;font-size:.9em;border-radius:4px;'
        'background:rgba({},.22)">{}</td>'
    ).format(RGB["good" if pick.correct else "bad"], breakable)


def _details(measurement: Measurement) -> Markup:
    body = [footnote(measurement.model)]
    body += [paragraph(f"`{name}`: {text}") for name, text in measurement.descriptions.items()]
    for question, pick in measurement.picks.items():
        said = [pick.text.strip(), *(f"{name}({args})" for name, args in pick.calls)]
        body += [paragraph(question), code_block(clip("\n".join(filter(None, said)), 1_000))]
    return folded(f"{measurement.title} ({measurement.score}): descrições e respostas", body)
