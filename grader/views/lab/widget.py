"""The lab's controls."""

import asyncio
import time
from collections.abc import Awaitable

import ipywidgets

from grader.errors import CourseError
from grader.model import waiting
from grader.model.connect import is_live, live_model
from grader.prontas.lojinha import PERGUNTAS, VARIANTES, conversa
from grader.settings import OPEN_THE_FORM
from grader.views.cancellable import CancellableButton
from grader.views.html import View, note
from grader.views.lab.history import History
from grader.views.lab.measurement import Measurement, recorded
from grader.views.lab.report import comparison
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
    "Nenhum modelo ao vivo está ligado, e só há gravação para as descrições prontas. Numa célula "
    f"nova, rode {OPEN_THE_FORM}, ligue um modelo e volte a este botão: o seu texto continua aqui."
)
_CSS = """
.grader-lab .widget-textarea { flex-direction: column; width: auto }
.grader-lab .widget-textarea label { width: auto; text-align: left; font-family: monospace }
.grader-lab .widget-textarea textarea { width: 100%; flex: none }
"""


class Lab(WidgetView):
    def __init__(self) -> None:
        self._history = History()
        stored = [each for _, each in sorted(self._history.measurements.items())]
        self.measurements = [*map(recorded, VARIANTES), *(m for m in stored if not m.unanswered)]
        self.variant = ipywidgets.Dropdown(
            options=list(VARIANTES), description="Partir de", layout={"max_width": "95%"}
        )
        start = VARIANTES[self.variant.value] | dict(stored[-1].descriptions if stored else {})
        self.fields = {
            name: ipywidgets.Textarea(start[name], description=name, rows=3)
            for name in VARIANTES[self.variant.value]
        }
        self.always_live = ipywidgets.Checkbox(
            description="Ao vivo, mesmo sem editar", indent=False, layout={"width": "auto"}
        )
        self.run = CancellableButton(
            f"Rodar as {len(PERGUNTAS)} perguntas", self._begin, self._refresh, "O placar não mudou"
        )
        self.progress = ipywidgets.IntProgress(
            max=len(PERGUNTAS), layout={"width": "auto", "display": "none"}
        )
        self.results = ipywidgets.HTML()
        self._drafts: dict[str, dict[str, str]] = {}
        self._answered = 0
        heading = ipywidgets.HTML(str(_INTRODUCTION.html))
        controls = [self.variant, *self.fields.values(), self.always_live, self.run.box]
        super().__init__([heading, *controls, self.progress, self.results], self._report(), _CSS)
        self.add_class("grader-lab")
        self._refresh()
        self.variant.observe(self._switch_variant, "value")

    def _descriptions(self) -> dict[str, str]:
        return {name: field.value.strip() for name, field in self.fields.items()}

    def _switch_variant(self, change: dict[str, str]) -> None:
        # A look at another variant must not cost the learner what they have typed.
        self._drafts[change["old"]] = self._descriptions()
        for name, text in self._drafts.get(change["new"], VARIANTES[change["new"]]).items():
            self.fields[name].value = text

    def _report(self) -> View:
        table = comparison(self.measurements)
        if not self._history.trouble:
            return table
        trouble = note("warning", self._history.trouble)
        return View(trouble.html + table.html, f"{trouble.text}\n{table.text}")

    def _refresh(self) -> None:
        self.progress.value = self._answered
        self.progress.layout.display = None if self.run.running else "none"
        if not self.run.running:
            report = self._report()
            self.results.value = str(report.html)
            self.set_fallback(report)

    def _begin(self) -> Awaitable[View]:
        descriptions, self._answered = self._descriptions(), 0
        variant = next((name for name, each in VARIANTES.items() if each == descriptions), "")
        if variant and not self.always_live.value:
            return self._complete(recorded(variant))
        for name, text in descriptions.items():
            if not 0 < len(text) <= LONGEST_DESCRIPTION:
                raise CourseError(
                    f"A descrição de `{name}` tem {len(text)} caracteres: escreva de 1 a "
                    f"{LONGEST_DESCRIPTION}."
                )
        if not is_live():
            raise CourseError(_GO_LIVE)
        return self._measure(descriptions, variant)

    async def _measure(self, descriptions: dict[str, str], variant: str) -> View:
        if not (llm := await asyncio.to_thread(live_model)):
            raise CourseError(_GO_LIVE)
        measurement = self._unfinished_or_new(
            descriptions, variant, f"{llm.model_name} em {llm.openai_api_base}"
        )
        reused = self._answered = len(measurement.picks)
        attendant = measurement.attendant(llm)
        for question in measurement.unanswered:
            waiting.tell(f"Ao vivo: {self._answered} de {len(PERGUNTAS)} perguntas respondidas…")
            try:
                measurement.note(question, await attendant.ainvoke(conversa(question)))
            except CourseError as error:
                kept = "\nGuardei as respostas que vieram: rode de novo, e eu continuo daqui."
                raise CourseError(f"{error}{kept if self._answered else ''}") from None
            self._answered += 1
            self._history.save()
        remark = f"Respostas reaproveitadas da tentativa que parou no meio: {reused}."
        return await self._complete(measurement, *([remark] if reused else []))

    def _unfinished_or_new(
        self, descriptions: dict[str, str], variant: str, asked: str
    ) -> Measurement:
        self._history.refresh()
        stored = self._history.measurements
        for each in stored.values():
            if each.unanswered and (each.descriptions, each.asked) == (descriptions, asked):
                return each
        edits = sum(each.descriptions not in VARIANTES.values() for each in stored.values())
        title = f"{variant} ao vivo" if variant else f"sua versão {edits + 1}"
        return stored.setdefault(str(time.time_ns()), Measurement(title, descriptions, asked))

    async def _complete(self, measurement: Measurement, *remarks: str) -> View:
        others = [each for each in self.measurements if each is not measurement]
        self.measurements = [*others, measurement]
        title = f"{measurement.title}: {measurement.score}, na coluna da direita"
        return note("info", title, *remarks)
