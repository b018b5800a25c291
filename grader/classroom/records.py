"""A class's submissions and what became of them. Every report is a view of these."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal

from grader.classroom.reading.likeness import Fingerprint
from grader.classroom.reading.students import Clues, Student
from grader.engine.result import Result

# "retida": this machine cannot give it a fair grade, so it has none, and a notice says why.
# "por_corrigir": readable, but the run stopped first.
Situation = Literal["corrigida", "interrompida", "retida", "ilegivel", "outra_aula", "por_corrigir"]


@dataclass
class Submission:
    """One student's file. A group's file becomes one of these for each member."""

    student: Student
    path: str
    situation: Situation = "ilegivel"
    lesson: str | None = None
    results: dict[str, Result] = field(default_factory=dict)
    definitions: dict[str, Fingerprint] = field(default_factory=dict)
    # For the teacher's attention, and what went wrong in the student's cells.
    notices: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # What only the teacher can settle, such as an answer in a text cell.
    doubts: list[str] = field(default_factory=list)
    clues: Clues = field(default_factory=Clues)
    # The lesson that the notebook is, where the teacher asked for another.
    other_lesson: str = ""
    # Whether it is known to be `student`'s. If not, that is only something to call it by.
    claimed: bool = True
    # Whom an unclaimed one's clues point to.
    suspects: frozenset[Student] = frozenset()
    # The share of the grade that lateness costs.
    discount: float = 0
    # Whether its grade is the student's grade for the lesson.
    counts: bool = False

    def withdraw(self, exercises: Collection[str]) -> None:
        """They leave the grade and the reports."""
        self.results = {name: r for name, r in self.results.items() if name not in exercises}

    @property
    def owner(self) -> object:
        """The same for a student's submissions of one lesson, and for no others."""
        return (self.student.key, self.lesson) if self.claimed else id(self)

    @property
    def questions(self) -> list[str]:
        """What the teacher must look at."""
        grader_failed = len(self.marks) < len(self.results)
        troubled = self.situation in ("interrompida", "retida", "ilegivel") or grader_failed
        return self.notices + self.doubts if troubled else self.doubts

    @property
    def marks(self) -> dict[str, float]:
        """Of the exercises that count."""
        return {name: r.nota for name, r in self.results.items() if r.status != "erro_do_corretor"}

    @property
    def share(self) -> float | None:
        """The grade from 0 to 1, unrounded, so that it can be put on any scale."""
        graded = self.marks and self.situation in ("corrigida", "interrompida")
        return fmean(self.marks.values()) if graded else None

    @property
    def net_share(self) -> float:
        return (self.share or 0) * (1 - self.discount)

    @property
    def grade(self) -> float | None:
        return None if (share := self.share) is None else round(10 * share, 2)


@dataclass(frozen=True)
class Skipped:
    path: str
    student: Student | None
    reason: str


@dataclass(frozen=True)
class Absence:
    student: Student
    lesson: str


@dataclass
class Classroom:
    submissions: list[Submission] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # Known only where there is a roster.
    absences: list[Absence] = field(default_factory=list)
    has_roster: bool = False

    @property
    def unfinished(self) -> list[Submission]:
        return [each for each in self.submissions if each.situation == "por_corrigir"]


def best(own: Sequence[Submission]) -> Submission | None:
    """A student's best. None where only the teacher can say, as when a better one was cut short."""
    graded = [each for each in own if each.share is not None]
    top = max(graded, key=lambda s: (s.net_share, s.situation == "corrigida"), default=None)
    if not top or top.situation != "corrigida":
        return None
    may_be_better = any(each.situation in ("retida", "por_corrigir") for each in own)
    return None if may_be_better and top.net_share != 1 else top
