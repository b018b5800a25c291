"""The bench as widgets."""

from typing import Any

import ipywidgets
from markupsafe import Markup

from grader.engine.values import listed
from grader.model.wire import Json
from grader.views.bench.export import export
from grader.views.bench.seat import Seat, text_field
from grader.views.bench.session import Session, Turn
from grader.views.bench.work import Work, untouched_exercises
from grader.views.html import RGB, View, code_block, folded, footnote, note, panel, paragraph, prose
from grader.views.run_view import RunView, row

_CHANGE_SEATS = "Depois você troca de cadeira e faz o papel do modelo"
_CSS = f"""
.grader-bench .grader-field {{ flex-direction: column; align-items: stretch; width: auto;
  height: auto; margin: 6px 0 2px; overflow: visible }}
.grader-bench .grader-field > label {{ width: auto; height: auto; margin: 0 0 2px; line-height: 1.5;
  text-align: left; white-space: normal; overflow-wrap: anywhere }}
.grader-bench .grader-field > :is(input, select, textarea) {{ flex: none; width: 100%;
  min-height: 32px; box-sizing: border-box; border-radius: 4px; font-size: 14px }}
.grader-field em {{ font-style: normal; opacity: .75; font-size: .9em }}
.grader-field em + span {{ display: block }}
.grader-heading {{ margin: 6px 0 10px }}
.grader-heading > strong {{ font-size: 1.25em }}
.grader-seat {{ border: 2px solid rgb({RGB["info"]}); border-radius: 10px; padding: 12px 14px;
  margin: 12px 0 4px }}
.grader-received {{ margin-bottom: 10px; padding-bottom: 10px; overflow-wrap: anywhere;
  border-bottom: 1px solid rgba(128,128,128,.4) }}
.grader-received > strong {{ font-size: 1.15em }}
.grader-seat .widget-toggle-buttons {{ margin: 4px 0; height: auto }}
.grader-seat .widget-toggle-buttons .widget-toggle-button {{ width: auto; height: auto;
  margin: 2px 6px 2px 0; padding: 0 14px; border-radius: 16px; box-shadow: none;
  white-space: normal; overflow-wrap: anywhere }}
.grader-seat .widget-toggle-buttons .widget-toggle-button.mod-active {{ font-weight: bold;
  background: rgba({RGB["info"]},.25); color: inherit; box-shadow: 0 0 0 1px rgb({RGB["info"]}) }}
.grader-bench :is(.widget-toggle-buttons, .widget-html) {{ color: var(--jp-content-font-color1) }}
.grader-bench .widget-checkbox {{ width: auto; margin: 0 8px 0 0 }}
.grader-sent {{ display: flex; flex-wrap: wrap; column-gap: 8px; margin-top: 4px; padding: 4px 8px;
  background: rgba(128,128,128,.12) }}
.grader-sent > span {{ flex: 0 0 6.5em; opacity: .8 }}
.grader-sent > div {{ flex: 1 1 14em; min-width: 0; white-space: pre-wrap;
  font-family: var(--jp-code-font-family, monospace) }}
.grader-export pre {{ user-select: all }}
"""
# Selecting and copying works in Colab's frames too, where the clipboard's own API may be denied.
_COPY = Markup(
    '<button class="jupyter-button" style="margin-top:6px;border-radius:4px" onclick="'
    "getSelection().selectAllChildren(this.previousSibling);"
    "this.textContent = document.execCommand('copy') ? 'Copiado' : 'Use Ctrl+C'\">Copiar</button>"
)


def _title(work: Work) -> str:
    if work.tools is None:
        return "Bancada, com o seu agente" if work.agent else "Bancada, com a sua função"
    names = [tool.name for tool in work.tools]
    return f"Bancada, com {listed(names)}" if names else "Bancada, sem ferramentas"


def _pending(work: Work, given: object) -> list[str]:
    again = "Resolva-o e rode esta célula de novo."
    return [
        *(f"O exercício `{e}` ainda está como veio. {again}" for e in untouched_exercises(given)),
        *(f"{problem} Por enquanto, fica de fora." for problem in work.left_out),
    ]


class Bench(RunView):
    run: Session

    def __init__(self, given: object, descriptions: list[Json] | None) -> None:
        self._given, self._descriptions = given, descriptions
        session = Session(given, descriptions)
        self._heading = ipywidgets.HTML()
        self.by_hand = ipywidgets.Checkbox(description="Quero ser o modelo", indent=False)
        self.by_hand.observe(lambda change: setattr(self.run, "by_hand", change.new), "value")
        self._restart = self.button("↺ Recomeçar", self._start_again)
        self.export = ipywidgets.HTML(_dom_classes=["grader-export"])
        below = [row(self.by_hand, self._restart), self.export]
        super().__init__(session, self._introduce(session), [self._heading], below, _CSS)
        self.add_class("grader-bench")

    def _introduce(self, session: Session) -> View:
        """Who plays the model stays out of the view that is returned, and saved in the notebook."""
        self.by_hand.layout.display = None if session.live and not session.missing else "none"
        if session.missing:
            again = "Depois de arrumar, rode a célula da sua resposta e esta de novo."
            # How a starter fails says nothing to whoever has not begun it.
            why = _pending(session.work, self._given) or [session.missing, again]
            view = note("neutral", "A bancada ainda não tem o que rodar.", *why)
            self._heading.value = str(view.html)
            return view
        title, pending = _title(session.work), _pending(session.work, self._given)
        who = "O modelo ao vivo responde" if session.live else _CHANGE_SEATS
        intro = paragraph(f"Pergunte o que quiser. {who}, e o seu código roda de verdade.")
        if pending:
            intro += panel("warning", "Ainda falta um pouco", map(paragraph, pending))
        heading = Markup('<div class="grader-heading"><strong>{}</strong>{}</div>')
        self._heading.value = str(heading.format(prose(title), intro))
        return note("neutral", title, *pending)

    def _start_again(self) -> None:
        self.run.stop()
        self.run = Session(self._given, self._descriptions)
        self.run.by_hand = self.by_hand.value
        self.set_fallback(self._introduce(self.run))
        self.forget_controls()

    def show(self, conversation: View, working: bool) -> None:
        super().show(conversation, working)
        self._restart.layout.display = None if self.run.entries else "none"
        exported = Markup()
        if self.run.scripts and self.run.awaited is None:
            plain = self._descriptions is not None
            advice, code = export(self.run.scripts, self.run.work.tools, plain)
            body = [footnote(advice), code_block(code), _COPY]
            exported = folded("Levar esta conversa como `roteiro`", body)
        self.export.value = str(exported)

    def controls_for(self, awaited: Any) -> list[Any]:
        if isinstance(awaited, Turn):
            return [Seat(self, awaited, self.run.play, self.run.live).widget]
        if awaited or self.run.missing:
            return super().controls_for(awaited)
        label = "Sua próxima pergunta" if self.run.entries else "Sua pergunta"
        question = text_field(Markup("<strong>{}</strong> <em>como usuário</em>").format(label))

        def ask() -> None:
            if question.value.strip():
                self.run.ask(question.value.strip())
                self.forget_controls()
            else:
                question.placeholder = "Escreva a pergunta aqui"

        controls = [question, row(self.button("Perguntar", ask, "primary", "grader-main"))]
        return controls if self.run.is_ready else [*controls, *self.once_shown(self.run.get_ready)]
