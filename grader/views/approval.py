"""Approve and refuse buttons for an agent that `HumanInTheLoopMiddleware` has paused.

Nothing waits for a click: the agent's state rests in its checkpointer until one resumes it.
"""

import json
from time import monotonic
from typing import Any

import ipywidgets
from langgraph.types import Command
from markupsafe import Markup

from grader.errors import CourseError
from grader.text import clip
from grader.views.html import View, code_block, footnote, note, panel
from grader.views.timeline import timeline
from grader.views.widget import WidgetView

_DECISIONS = {
    "approve": {"type": "approve"},
    "reject": {"type": "reject", "message": "O usuário recusou esta ação. Não tente de novo."},
}
_BUTTONS = {"approve": ("✓ Aprovar", "success"), "reject": ("✗ Recusar", "danger")}
# The second half of a double click must not decide the next request, which nobody has read.
_DOUBLE_CLICK_SECONDS = 0.5
_NOTHING_PENDING = note("neutral", "O agente não está esperando nenhuma aprovação.")
_STYLE = Markup("""<style>
.grader-approval .widget-html-content { line-height: 1.5; min-width: 0 }
.grader-approval button:focus-visible {
  outline: 2px solid rgb(56,139,253) !important; outline-offset: 2px }
</style>""")


def _spelled_out(action: dict[str, Any]) -> str:
    """Whole, and with invisible characters escaped: a person approves only what they can see."""
    text = json.dumps(action["args"], ensure_ascii=False, indent=2, default=str)
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def _request(action: dict[str, Any], remark: str) -> View:
    title, arguments = f"O agente quer executar `{action['name']}`", _spelled_out(action)
    html = panel("warning", title, [code_block(arguments), footnote(remark)])
    return View(html, "\n".join([title, arguments, remark]))


class Approval(WidgetView):
    """Asks about one action at a time, and resumes the agent when all of a pause are decided."""

    def __init__(self, agent: Any, config: dict[str, Any]) -> None:
        self._agent = agent
        # A copy, so that reusing the dict for another conversation does not redirect the buttons.
        self._config = {**config, "configurable": dict(config["configurable"])}
        self._deaf_until = 0.0
        self.screen = ipywidgets.HTML()
        self.buttons = {kind: self._button(kind) for kind in _BUTTONS}
        self._row = ipywidgets.HBox(list(self.buttons.values()))
        self._read_pause()
        remark = "Nada foi executado. Para ver os botões de aprovar e recusar, rode a célula."
        views = [_request(action, remark) for action in self._actions] or [_NOTHING_PENDING]
        fallback = View(Markup().join(v.html for v in views), "\n".join(v.text for v in views))
        super().__init__([self.screen, self._row], fallback)
        self.add_class("grader-approval")
        self._ask_or_show(_NOTHING_PENDING)

    def _button(self, kind: str) -> ipywidgets.Button:
        label, style = _BUTTONS[kind]
        button = ipywidgets.Button(description=label, button_style=style)
        button.on_click(lambda _: self._decide(kind))
        return button

    def _read_pause(self) -> None:
        state = self._agent.get_state(self._config)
        self._checkpoint = state.config
        self._decisions: list[dict[str, str]] = []
        pause = state.interrupts[0].value if state.interrupts else {"action_requests": []}
        if not isinstance(pause, dict) or "action_requests" not in pause:
            raise CourseError("Estes botões só atendem às pausas do `HumanInTheLoopMiddleware`.")
        self._actions = pause["action_requests"]

    def _ask_or_show(self, ending: View) -> None:
        done, total = len(self._decisions), len(self._actions)
        if done == total:
            self._show(ending)
            return
        remark = f"Pedido {done + 1} de {total}. Confira os argumentos antes de decidir."
        self._show(_request(self._actions[done], remark), asking=True)

    def _show(self, view: View, asking: bool = False) -> None:
        self._asking = asking
        self._row.layout.display = None if asking else "none"
        self.screen.value = str(_STYLE + Markup('<div role="status">{}</div>').format(view.html))

    def _decide(self, kind: str) -> None:
        if not self._asking or monotonic() < self._deaf_until:
            return
        self._decisions.append(_DECISIONS[kind])
        try:
            if len(self._decisions) == len(self._actions):
                self._resume()
            else:
                self._ask_or_show(_NOTHING_PENDING)
        except Exception as error:  # JupyterLab would hide a callback's error in its log.
            self._show(note("bad", "O agente parou com um erro.", clip(str(error) or repr(error))))
        self._deaf_until = monotonic() + _DOUBLE_CLICK_SECONDS

    def _resume(self) -> None:
        # The decision is about what was shown, never about a newer pause of the same conversation.
        if self._agent.get_state(self._config).config != self._checkpoint:
            advice = "A conversa já seguiu adiante, e este clique não executou nada."
            self._show(note("neutral", "Este pedido não vale mais.", advice))
            return
        self._show(note("info", "O agente está trabalhando…"))
        result = self._agent.invoke(Command(resume={"decisions": self._decisions}), self._config)
        self._read_pause()
        self._ask_or_show(timeline(result))


def ask_approval(agent: Any, config: Any) -> Approval:
    if not getattr(agent, "checkpointer", None):
        raise CourseError(
            "O primeiro argumento deve ser um agente criado com `checkpointer=InMemorySaver()`: "
            "é lá que a pausa fica guardada."
        )
    match config:
        case {"configurable": {"thread_id": _}}:
            return Approval(agent, config)
    raise CourseError(
        "O segundo argumento deve ser a mesma configuração do `invoke`, como "
        '`{"configurable": {"thread_id": "1"}}`.'
    )
