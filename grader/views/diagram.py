"""Boxes and arrows in plain HTML, whose text wraps and keeps its size on a narrow screen."""

from collections.abc import Iterable

from markupsafe import Markup

from grader.views.html import RGB, TEXT_COLOUR, Tone, prose


def figure(label: str, parts: Iterable[Markup]) -> Markup:
    return Markup(
        '<div role="group" aria-label="{}" class="tex2jax_ignore mathjax_ignore" '
        'style="max-width:46em;margin:4px 0;font-size:14px;line-height:1.4;'
        'color:{}">{}</div>'
    ).format(label, TEXT_COLOUR, Markup().join(parts))


def box(tone: Tone, title: str, detail: str = "") -> Markup:
    return Markup(
        '<div style="flex:1 1 0;border:2px solid rgb({rgb});background:rgba({rgb},.14);'
        'border-radius:8px;padding:7px 4px;text-align:center"><strong>{title}</strong>'
        '<div style="font-size:.88em">{detail}</div></div>'
    ).format(rgb=RGB[tone], title=prose(title), detail=prose(detail))


def row(parts: Iterable[Markup]) -> Markup:
    return Markup('<div style="display:flex;gap:8px">{}</div>').format(Markup().join(parts))


def arrowhead(pointing: str, colour: str) -> Markup:
    """A triangle pointing "left", "right", "up" or "down"."""
    base = {"left": "right", "right": "left", "up": "bottom", "down": "top"}[pointing]
    return Markup(
        '<div style="width:0;height:0;border:6px solid transparent;border-width:{};'
        'border-{}:10px solid {}"></div>'
    ).format("6px 0" if pointing in ("left", "right") else "0 6px", base, colour)
