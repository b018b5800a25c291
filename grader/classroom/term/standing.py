"""A student's grades over the term, and their mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import Literal

from grader.classroom.reading.students import Student
from grader.classroom.records import Submission
from grader.classroom.reports.tables import decimal, percent
from grader.classroom.term.activities import Assessment

State = Literal["corrigida", "ajustada", "sem_entrega", "dispensada", "aguardando"]


@dataclass(frozen=True)
class Mark:
    """One student in one activity."""

    state: State
    # From 0 to 1, unrounded, so that it can be put on the scale of an LMS.
    share: float | None = None
    submission: Submission | None = None
    reason: str = ""

    @property
    def grade(self) -> float | None:
        return None if self.share is None else round(10 * self.share, 2)

    @property
    def explanation(self) -> str:
        """Why it is not simply the grader's. The student reads this too."""
        graded, reason = self.submission, self.reason and f" Motivo: {self.reason.rstrip('.')}."
        automatic = f"A correção automática deu {decimal(graded.grade)}" if graded else ""
        if graded and graded.discount:
            automatic += f", menos {percent(graded.discount)} pelo atraso"
        return {
            "corrigida": f"{automatic}." if graded and graded.discount else "",
            "ajustada": f"Nota dada pelo professor.{reason} {automatic and automatic + '.'}",
            "sem_entrega": "Sem entrega.",
            "dispensada": f"Dispensa: fica fora da média.{reason}",
            "aguardando": "Aguarda uma decisão do professor.",
        }[self.state].strip()


@dataclass(frozen=True)
class Standing:
    """A student's term. The mean comes from the grades as shown, so anyone can check it."""

    student: Student
    marks: Mapping[Assessment, Mark]
    to_drop: int

    @cached_property
    def _weighed(self) -> dict[Assessment, float]:
        grades = {activity: mark.grade for activity, mark in self.marks.items()}
        return {a: grade for a, grade in grades.items() if grade is not None and a.rule.weight}

    @cached_property
    def dropped(self) -> list[Assessment]:
        """Never the only lesson left. Of two with the same grade, the heavier goes."""
        lessons = [each for each in self._weighed if each.lesson]
        lessons.sort(key=lambda each: (self._weighed[each], -each.rule.weight))
        return lessons[:-1][: self.to_drop]

    @property
    def terms(self) -> list[tuple[float, float]]:
        """The grades in the mean, and their weights."""
        return [(g, a.rule.weight) for a, g in self._weighed.items() if a not in self.dropped]

    @cached_property
    def mean_so_far(self) -> float | None:
        if not (terms := [(Decimal(str(g)), Decimal(str(w))) for g, w in self.terms]):
            return None
        mean = sum(g * w for g, w in terms) / sum((w for _, w in terms), Decimal())
        return float(mean.quantize(Decimal("0.01"), ROUND_HALF_UP))

    @property
    def mean(self) -> float | None:
        return None if self.having("aguardando") else self.mean_so_far

    def explanation(self, activity: Assessment) -> str:
        dropped = " Descartada: está entre as mais baixas." if activity in self.dropped else ""
        return f"{self.marks[activity].explanation}{dropped}".strip()

    def having(self, state: State) -> list[Assessment]:
        return [activity for activity, mark in self.marks.items() if mark.state == state]
