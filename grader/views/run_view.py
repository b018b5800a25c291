"""The widget of a `Run`: the conversation so far, and below it the controls for what it awaits.

Widgets change only in the notebook's thread, because Colab drops updates made from any other. While
a job works, the page itself presses "Atualizar" every moment.
"""

import itertools
import json
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any

import ipywidgets
from markupsafe import Markup

from grader.model.standalone import printable
from grader.text import summary_of
from grader.views.html import View, code_block, footnote, note, panel
from grader.views.job import Job
from grader.views.run import Permission, Run, output_of
from grader.views.timeline import aside, draw
from grader.views.widget import WidgetView

# Most turns end within this time, and never show that they were working.
_PATIENCE_SECONDS = 0.4
# The second half of a double click must not decide the next request, which nobody has read.
_DOUBLE_CLICK_SECONDS = 0.5
_CHOICES = {"approve": ("✓ Aprovar", "success"), "reject": ("✗ Recusar", "danger")}
_CSS = """
@keyframes grader-cue { to { opacity: 0 } }
.grader-run { font-size: 14px }
.grader-run, .grader-run .widget-box { overflow: visible }
.grader-run .widget-html { margin: 0 }
.grader-run .widget-html > .widget-html-content { font-size: 14px }
.grader-run summary { display: list-item }
.grader-run, .grader-run [tabindex="-1"] { outline: none }
.grader-row { flex-wrap: wrap; align-items: center; gap: 4px; margin: 4px 0 }
.grader-run .widget-button { width: auto; max-width: 100%; height: auto; min-height: 32px;
  padding: 4px 14px; margin: 0 2px 0 0; line-height: 1.4; white-space: normal; border-radius: 4px }
"""
# Controls are replaced at each step. A click first parks the focus on the box, so that a held Enter
# presses nothing more. Enter in a field goes on to the next, and from the last to the main button;
# the field sends its text first, which ipywidgets' own "submit" event does not.
# The notebook's shortcuts are off in the box, so the one that saves is handed out to it.
_KEYBOARD = """
if (!box.hasAttribute('tabindex')) {
  box.tabIndex = -1;
  box.dataset.lmSuppressShortcuts = 'true';
  box.addEventListener('click', e => {
    if (e.target.closest('.widget-button:not(.grader-refresh)')) box.focus({preventScroll: true});
  }, true);
  box.addEventListener('keydown', e => {
    if ((e.ctrlKey || e.metaKey) && e.key == 's') {
      e.stopPropagation();
      if (!box.parentElement.dispatchEvent(new KeyboardEvent('keydown', e))) e.preventDefault();
    }
    if (e.key != 'Enter') return;
    if (e.repeat && !e.target.matches('textarea')) return e.preventDefault();
    if (!e.target.matches('input[type=text]') || e.isComposing) return;
    e.preventDefault();
    e.target.dispatchEvent(new Event('change', {bubbles: true}));
    const stops = [...box.querySelectorAll('input[type=text], select, textarea, .grader-main')];
    const next = stops[stops.indexOf(e.target) + 1];
    next.matches('button') ? next.click() : next.focus();
  }, true);
}
"""
_PRESS = "box.querySelector('.grader-refresh')?.click()"
FOCUS = """
if (document.hasFocus() && box.contains(document.activeElement))
  box.querySelector('.grader-first, input[type=text], select')?.focus();
"""


def cue(script: str, seconds: float = 0.01, serial: int = 0) -> Markup:
    """Runs `script` in the page, once it is shown. ipywidgets 7 has no timer and no `focus()`."""
    return Markup(
        '<div aria-hidden="true" data-serial="{}" style="animation:grader-cue {}s" '
        "onanimationend=\"const box = this.closest('.grader-run'); {}\"></div>"
    ).format(serial, seconds, script)


def html(content: Markup) -> ipywidgets.HTML:
    return ipywidgets.HTML(str(content))


def row(*children: Any) -> ipywidgets.HBox:
    return ipywidgets.HBox(children, _dom_classes=["grader-row"])


def discard(widgets: Sequence[Any]) -> None:
    for widget in widgets:
        discard(getattr(widget, "children", ()))
        for part in (getattr(widget, "style", None), widget.layout, widget):
            if part is not None:
                part.close()


def permission_request(permission: Permission, remark: str) -> View:
    """Whole, and with invisible characters escaped: a person approves only what they can see."""
    arguments = printable(
        json.dumps(permission.arguments, ensure_ascii=False, indent=2, default=str)
    )
    title = f"O agente quer executar `{permission.name}`"
    body = [code_block(arguments), footnote(remark)]
    return View(panel("warning", title, body), "\n".join([title, arguments, remark]))


class RunView(WidgetView):
    _shown: object

    def __init__(
        self,
        run: Run,
        fallback: View,
        above: Sequence[Any] = (),
        below: Sequence[Any] = (),
        css: str = "",
    ) -> None:
        self.run = run
        self.transcript = ipywidgets.HTML()
        self.controls = ipywidgets.VBox()
        self._clock = ipywidgets.HTML()
        self._ticks = itertools.count()
        self.forget_controls()
        self._deaf_until = 0.0
        parts = [*above, self.transcript, self.controls, *below, self._clock]
        super().__init__(parts, fallback, _CSS + css)
        self.add_class("grader-run")
        self.refresh()

    def button(
        self, label: str, action: Callable[[], object], style: str = "", *classes: str
    ) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, button_style=style, _dom_classes=classes)
        # A discarded button has no comm: a click that was on its way counts for nothing.
        button.on_click(lambda _: self.act(action) if button.comm else None)
        return button

    def act(self, action: Callable[[], object]) -> None:
        working = self.run.awaited is self.run.job is not None
        try:
            action()
            self.run.wait(0 if working else _PATIENCE_SECONDS)
        except Exception as error:  # JupyterLab would hide a callback's error in its log.
            self.run.add(note("bad", "Não consegui continuar.", f"`{summary_of(error)}`"))
        self.refresh()

    def refresh(self) -> None:
        # Read first: whatever the job did before it came to this is then in the entries.
        awaited = self.run.awaited
        entries = list(self.run.entries)
        if isinstance(awaited, Job):
            entries += [*output_of(awaited), aside(awaited.doing, "")]
        self.show(draw(entries), isinstance(awaited, Job))
        if awaited is not self._shown:
            self._shown = awaited
            old = self.controls.children
            self.controls.children = [*self.controls_for(awaited), html(cue(_KEYBOARD + FOCUS))]
            discard(old)
        if isinstance(awaited, Job):
            self._clock.value = str(cue(_PRESS, 0.25, next(self._ticks)))

    def once_shown(self, action: Callable[[], object]) -> list[Any]:
        """Controls that the page itself presses, so that the work is done while a person reads."""
        button = self.button("", action, "", "grader-refresh")
        button.layout.display = "none"
        return [button, html(cue(_PRESS))]

    def show(self, conversation: View, working: bool) -> None:
        self.transcript.value = str(Markup('<div role="log">{}</div>').format(conversation.html))
        if self.run.entries and not working and conversation != self._fallback:
            self.set_fallback(conversation)

    def forget_controls(self) -> None:
        """The next `refresh` draws new ones, even if the run awaits the same as before."""
        self._shown = self

    def controls_for(self, awaited: Any) -> list[Any]:
        if isinstance(awaited, Permission):
            return self._permission_controls(awaited)
        if isinstance(awaited, Job):
            stop = self.button("■ Parar", self.run.stop, "danger")
            return [row(stop, self.button("Atualizar", lambda: None, "", "grader-refresh"))]
        return []

    def _permission_controls(self, permission: Permission) -> list[Any]:
        pause = self.run.pause
        assert pause
        if self.run.entries or pause.decisions:
            self._deaf_until = monotonic() + _DOUBLE_CLICK_SECONDS
        place = f"Pedido {len(pause.decisions) + 1} de {len(pause.permissions)}."
        request = permission_request(permission, f"{place} Confira os argumentos antes de decidir.")
        text = Markup('<div class="grader-first" tabindex="-1" role="status">{}</div>')
        return [html(text.format(request.html)), row(*map(self._choice, permission.choices))]

    def _choice(self, decision: str) -> ipywidgets.Button:
        label, style = _CHOICES[decision]
        return self.button(
            label,
            lambda: self.run.decide(decision) if monotonic() >= self._deaf_until else None,
            style,
        )
