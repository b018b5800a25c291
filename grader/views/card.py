"""A result as a card."""

from dataclasses import dataclass

from markupsafe import Markup

from grader.engine.result import Criterion, Result, Status
from grader.views.html import Tone, folded, panel, paragraph

_LOOKS: dict[Status, tuple[Tone, str, str]] = {
    "correto": ("good", "✓", "correto"),
    "incorreto": ("bad", "✗", "ainda não"),
    "pendente": ("neutral", "○", "pendente"),
    "erro_do_corretor": ("warning", "!", "erro do corretor"),
}


def _row(criterion: Criterion) -> str:
    if criterion.em_espera:
        return f"○ {criterion.texto}: atendido, mas só conta quando a parte principal funcionar"
    return f"{'✓' if criterion.atendido else '✗'} {criterion.texto}"


@dataclass(frozen=True, repr=False)
class Card(Result):
    """A result that knows how to show itself. `warning` is not about the answer."""

    warning: str = ""

    @classmethod
    def of(cls, result: Result, warning: str = "") -> "Card":
        return cls(**vars(result), warning=warning)

    def _look(self) -> tuple[Tone, str, str]:
        return _LOOKS[self.status]

    def _verdict(self) -> str:
        if self.status == "incorreto" and len(self.criterios) > 1:
            met = sum(each.atendido for each in self.criterios)
            return f"{met} de {len(self.criterios)} critérios"
        return self._look()[2]

    def _heading(self) -> str:
        return f"{self._look()[1]} {self.titulo}: {self._verdict()}"

    def _lines(self) -> list[str]:
        prefix = "Sugestão: " if self.status == "correto" else ""
        return [*(prefix + message for message in self.mensagens), *filter(None, [self.warning])]

    def _repr_html_(self) -> str:
        body: list[Markup] = [paragraph(line) for line in self._lines()]
        if self.criterios:
            rows = map(_row, self.criterios)
            body.append(folded("O que foi conferido", map(paragraph, rows)))
        return str(panel(self._look()[0], self._heading(), body))

    def __repr__(self) -> str:
        return "\n".join([self._heading(), *self._lines()])


class ReviewCard(Card):
    """Never green: a review finds faults, and cannot tell that a tool is good."""

    def _look(self) -> tuple[Tone, str, str]:
        if not self:
            return "bad", "✗", "há o que consertar"
        if self.mensagens:
            return "warning", "!", "há o que conferir"
        return "neutral", "○", "nenhum defeito de forma"

    def _verdict(self) -> str:
        return self._look()[2]

    def _lines(self) -> list[str]:
        caveat = "Não julgo o sentido do texto: se ele é verdadeiro e claro, só lendo e medindo."
        return [*self.mensagens, caveat] if self else self.mensagens
