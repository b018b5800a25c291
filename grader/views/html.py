"""The pieces that every notebook view is made of.

Styles are inline, because an untrusted notebook loses its <style> tags. Text keeps the page's own
colour over a translucent tint, so one style serves the light and the dark theme.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup, escape

Tone = Literal["good", "bad", "neutral", "info", "warning"]

RGB: dict[Tone, str] = {
    "good": "46,160,67",
    "bad": "229,83,75",
    "neutral": "128,128,128",
    "info": "56,139,253",
    "warning": "210,153,34",
}
# Colab's dark theme sets a colour of its own, and leaves Jupyter's black.
TEXT_COLOUR = "var(--colab-primary-text-color,var(--jp-content-font-color1,inherit))"
_MONO = (
    "font-family:var(--jp-code-font-family,monospace);white-space:pre-wrap;word-break:normal;"
    "color:inherit"
)
_CODE_SPAN = re.compile(r"`([^`\n]+)`")


def prose(text: str) -> Markup:
    """Escape the text; `backticks` become code and line breaks are kept."""
    code = rf'<code style="{_MONO};background:rgba(128,128,128,.18);padding:1px 4px">\1</code>'
    return Markup(_CODE_SPAN.sub(code, str(escape(text))).replace("\n", "<br>"))


def paragraph(text: str) -> Markup:
    return Markup('<div style="margin-top:6px">{}</div>').format(prose(text))


def footnote(text: str) -> Markup:
    return Markup('<div style="margin-top:6px;font-size:.9em;opacity:.8">{}</div>').format(
        prose(text)
    )


def code_block(text: str) -> Markup:
    return Markup(
        '<pre style="{};margin:6px 0 0;padding:8px;background:rgba(128,128,128,.12)">{}</pre>'
    ).format(_MONO, text)


def folded(summary: str, body: Iterable[Markup]) -> Markup:
    return Markup(
        '<details style="margin-top:6px"><summary style="cursor:pointer">{}</summary>{}</details>'
    ).format(prose(summary), Markup().join(body))


def panel(tone: Tone, title: str, body: Iterable[Markup] = ()) -> Markup:
    # The classes stop MathJax from reading "R$ 10 ou R$ 20" as a formula.
    return Markup(
        '<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid rgb({rgb});'
        "background:rgba({rgb},.1);border-radius:4px;padding:10px 14px;margin:4px 0;"
        "max-width:52em;box-sizing:border-box;line-height:1.5;overflow-wrap:anywhere;"
        'color:{colour}"><strong>{title}</strong>{body}</div>'
    ).format(rgb=RGB[tone], colour=TEXT_COLOUR, title=prose(title), body=Markup().join(body))


@dataclass(frozen=True, repr=False)
class View:
    """Something that shows as HTML in a notebook and as text anywhere else."""

    html: Markup
    text: str

    def _repr_html_(self) -> str:
        return str(self.html)

    def __repr__(self) -> str:
        return self.text


def note(tone: Tone, title: str, *paragraphs: str) -> View:
    return View(panel(tone, title, map(paragraph, paragraphs)), "\n".join([title, *paragraphs]))
