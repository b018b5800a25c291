"""The base of every widget: a box that stays readable after its kernel is gone.

    class Counter(WidgetView):
        def __init__(self) -> None:
            self.count = 0
            self.button = ipywidgets.Button(description="Somar")
            self.button.on_click(self._add)
            self.status = ipywidgets.HTML()
            super().__init__([self.button, self.status], note("info", "Nenhum clique."), _CSS)
            self.add_class("grader-counter")

        def _add(self, _: object) -> None:
            self.count += 1
            view = note("info", f"{self.count} cliques.")
            self.status.value = announced(view.html)
            self.set_fallback(view)

The *fallback* is what a reader sees wherever the controls cannot work: in a lesson reopened the
next day, on GitHub, in a terminal. Call `set_fallback` when there is something new worth finding
there. It is saved in the notebook, so it must hold no secret. The base adds the sentence that says
to run the cell again. What must come back when the cell does run again, the subclass stores itself.

The base also styles focus, line height and text colour. `css` is for the rest: plain rules, scoped
by the subclass's own class. Do not reassign `children`, whose last item carries the style; keep
the parts that come and go in an inner box.
"""

import zlib
from collections.abc import Sequence
from typing import Any

import ipywidgets
from IPython.display import DisplayHandle, display
from markupsafe import Markup

from grader.views.html import RGB, View, footnote

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
_RUN_AGAIN = "Para usar os botões, rode esta célula de novo; num kernel novo, as de cima antes."

# After a restart, JupyterLab leaves the controls on the page, and they do nothing.
_DISCONNECTED = ".jp-OutputArea-child:has(.grader-widget.jupyter-widgets-disconnected)"

# Colab's dark theme sets a colour of its own, and leaves Jupyter's black.
_SHARED_CSS = f"""
.grader-widget {{ --grader-text: var(--colab-primary-text-color, var(--jp-content-font-color1)) }}
.grader-widget > * {{ --jp-content-font-color1: var(--grader-text);
  --jp-widgets-color: var(--grader-text); --jp-widgets-label-color: var(--grader-text) }}
.grader-widget .widget-html-content {{ line-height: 1.5; min-width: 0 }}
.grader-widget :is(button, input, select, textarea, summary, a):focus-visible {{
  outline: 2px solid rgb({RGB["info"]}) !important; outline-offset: 2px }}
{_DISCONNECTED} {{ display: none }}
{_DISCONNECTED} + * .grader-fallback {{ display: block !important }}
"""

# JupyterLab writes "Error displaying widget" where a saved widget has no kernel behind it, and
# never tries the output's other formats. So the fallback is a second output, which hides that line
# and which a working widget hides in turn. It waits a moment, so as not to flash before the widget.
_DEAD_WIDGET = ".jp-OutputArea-child:has(> .lm-Panel):not(:has(.grader-widget))"
_FALLBACK_CSS = f"""
{_DEAD_WIDGET}:has(+ * .grader-fallback) {{ display: none }}
{_DEAD_WIDGET} + * .grader-fallback {{ display: block !important }}
.grader-fallback {{ animation: grader-wait .6s }}
@keyframes grader-wait {{ from, to {{ height: 0; overflow: hidden }} }}
"""


def announced(html: Markup) -> str:
    """The value for an `ipywidgets.HTML` whose changes a screen reader should speak."""
    return str(Markup('<div role="status">{}</div>').format(html))


class WidgetView(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, children: Sequence[Any], fallback: View, css: str = "") -> None:
        self._fallback = fallback
        self._displays: list[DisplayHandle] = []
        # Not the widget's id, which would make a lesson's stored outputs differ on every run.
        self._fallback_class = f"grader-fallback-{zlib.crc32(ascii(fallback.text).encode()):x}"
        rules = f"{_SHARED_CSS}{css}\n.{self._fallback_class} {{ display: none }}"
        style = ipywidgets.HTML(f"<style>{rules}</style>", layout={"display": "none"})
        super().__init__([*children, style], layout={"max_width": "52em"})
        self.add_class("grader-widget")

    def set_fallback(self, fallback: View) -> None:
        self._fallback = fallback
        for shown in self._displays:
            shown.update(self._fallback_output())

    def _fallback_output(self) -> View:
        html = Markup('<div class="grader-fallback {}">{}{}</div><style>{}</style>').format(
            self._fallback_class, self._fallback.html, footnote(_RUN_AGAIN), Markup(_FALLBACK_CSS)
        )
        return View(html, self._fallback.text)

    def _ipython_display_(self) -> None:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({WIDGET_MIME: view, "text/plain": ""}, raw=True)
        self._displays.append(DisplayHandle())
        self._displays[-1].display(self._fallback_output())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """For whoever formats the object without displaying it."""
        return {"text/html": str(self._fallback.html), "text/plain": self._fallback.text}

    def __repr__(self) -> str:
        return self._fallback.text
