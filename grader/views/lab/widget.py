"""The lab's controls."""

import ipywidgets
from markupsafe import Markup

from grader.errors import CourseError
from grader.model.connect import live_model
from grader.prontas.lojinha import PERGUNTAS, VARIANTES
from grader.views.html import View, footnote, note
from grader.views.lab.report import comparison
from grader.views.lab.trial import Trial, recorded_trial, run_trial
from grader.views.widget import WidgetView

# Descriptions of this size still fit Ollama's default context.
LONGEST_DESCRIPTION = 2_000
_INTRODUCTION = note(
    "info",
    "Laboratório de descrições",
    "Escolha um ponto de partida, edite se quiser e rode. As descrições prontas têm respostas "
    "gravadas; as que você editar precisam de um modelo ao vivo.",
)
_GO_LIVE = (
    "Só há gravação para as descrições prontas. Numa célula nova, rode "
    "`from grader import escolher_modelo` e `escolher_modelo()`, ligue um modelo ao vivo e volte "
    "a este botão: o seu texto continua aqui."
)
_WITHOUT_WIDGETS = "Para editar as descrições, rode esta célula no JupyterLab ou no Colab."
_STYLE = Markup("""<style>
.grader-lab .widget-html-content { line-height: 1.5; min-width: 0 }
.grader-lab .widget-textarea { flex-direction: column; width: auto }
.grader-lab .widget-textarea label { width: auto; text-align: left; font-family: monospace }
.grader-lab .widget-textarea textarea { width: 100%; flex: none }
.grader-lab button:focus-visible, .grader-lab input:focus-visible {
  outline: 2px solid rgb(56,139,253) !important; outline-offset: 2px }
</style>""")


class Lab(WidgetView):
    def __init__(self) -> None:
        self.trials = [recorded_trial(variant) for variant in VARIANTES]
        self.variant = ipywidgets.Dropdown(
            options=list(VARIANTES), description="Partir de", layout={"max_width": "95%"}
        )
        self.fields = {
            name: ipywidgets.Textarea(text, description=name, rows=3)
            for name, text in VARIANTES[self.variant.value].items()
        }
        self.always_live = ipywidgets.Checkbox(
            description="Ao vivo, mesmo sem editar", indent=False, layout={"width": "auto"}
        )
        self.button = ipywidgets.Button(
            description=f"Rodar as {len(PERGUNTAS)} perguntas",
            button_style="primary",
            layout={"width": "14em"},
        )
        self.progress = ipywidgets.IntProgress(
            max=len(PERGUNTAS), layout={"width": "auto", "display": "none"}
        )
        self.status = ipywidgets.HTML()
        recorded = comparison(self.trials)
        self.results = ipywidgets.HTML(str(recorded.html))
        # Shows a model's download, and any unexpected error, which a button would swallow.
        self._log = ipywidgets.Output()
        self._drafts: dict[str, dict[str, str]] = {}
        self._edits = 0
        heading = ipywidgets.HTML(str(_STYLE + _INTRODUCTION.html))
        controls = [self.variant, *self.fields.values(), self.always_live, self.button]
        super().__init__(
            [heading, *controls, self.progress, self.status, self._log, self.results],
            View(recorded.html + footnote(_WITHOUT_WIDGETS), recorded.text),
        )
        self.add_class("grader-lab")
        self.variant.observe(self._switch_variant, "value")
        self.button.on_click(self._run)

    def _descriptions(self) -> dict[str, str]:
        return {name: field.value.strip() for name, field in self.fields.items()}

    def _switch_variant(self, change: dict[str, str]) -> None:
        # A look at another variant must not cost the learner what they have typed.
        self._drafts[change["old"]] = self._descriptions()
        for name, text in self._drafts.get(change["new"], VARIANTES[change["new"]]).items():
            self.fields[name].value = text

    def _run(self, _: object) -> None:
        self.button.disabled = True
        self._log.clear_output()
        outcome = note("bad", "✗ O teste foi interrompido, e o placar não mudou")
        try:
            with self._log:
                outcome = self._attempt()
        finally:
            self._say(outcome)
            self.progress.layout.display = "none"
            self.button.disabled = False

    def _attempt(self) -> View:
        try:
            trial = self._measure(self._descriptions())
        except CourseError as error:
            return note("warning", "! Não deu para rodar", str(error))
        self.trials = [*(each for each in self.trials if each is not trial), trial]
        self.results.value = str(comparison(self.trials).html)
        return note("info", f"{trial.title}: {trial.score}, na coluna da direita")

    def _measure(self, descriptions: dict[str, str]) -> Trial:
        variant = next((name for name, each in VARIANTES.items() if each == descriptions), None)
        if variant and not self.always_live.value:
            return recorded_trial(variant)
        for name, text in descriptions.items():
            if not 0 < len(text) <= LONGEST_DESCRIPTION:
                raise CourseError(
                    f"A descrição de `{name}` tem {len(text)} caracteres: escreva de 1 a "
                    f"{LONGEST_DESCRIPTION}."
                )
        llm = live_model()
        if llm is None:
            raise CourseError(f"Nenhum modelo ao vivo está ligado. {_GO_LIVE}")
        title = f"{variant} ao vivo" if variant else f"sua versão {self._edits + 1}"
        self._show_progress(0)
        trial = run_trial(llm, title, descriptions, self._show_progress)
        self._edits += not variant
        return trial

    def _show_progress(self, done: int) -> None:
        self.progress.value = done
        self.progress.layout.display = None
        self._say(note("neutral", f"Ao vivo: {done} de {len(PERGUNTAS)} perguntas respondidas…"))

    def _say(self, message: View) -> None:
        self.status.value = str(Markup('<div role="status">{}</div>').format(message.html))
