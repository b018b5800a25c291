"""A class's submissions and what became of them. Every report is a view of these."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal

from grader.classroom.reading.likeness import Definition
from grader.classroom.reading.students import Student
from grader.engine.result import Result

# "retida": this machine cannot give it a fair grade, so it has none, and a notice says why.
Situation = Literal["corrigida", "interrompida", "retida", "ilegivel"]


@dataclass
class Submission:
    student: Student
    path: str
    situation: Situation = "ilegivel"
    lesson: str | None = None
    results: dict[str, Result] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    # For the teacher's attention, and what went wrong in the student's cells.
    notices: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # What only the teacher can settle, such as an answer in a text cell.
    doubts: list[str] = field(default_factory=list)
    of_another_lesson: bool = False

    @property
    def doubtful(self) -> bool:
        """Whether the teacher must look before trusting the grade."""
        grader_failed = len(self.marks) < len(self.results)
        return self.situation != "corrigida" or self.of_another_lesson or grader_failed

    @property
    def marks(self) -> dict[str, float]:
        """Of the exercises that count."""
        return {name: r.nota for name, r in self.results.items() if r.status != "erro_do_corretor"}

    @property
    def grade(self) -> float | None:
        return round(10 * fmean(self.marks.values()), 2) if self.marks else None


@dataclass(frozen=True)
class Skipped:
    path: str
    student: Student | None
    reason: str


@dataclass
class Classroom:
    submissions: list[Submission] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # Readable, but not graded: the teacher pressed Ctrl-C first.
    unfinished: list[Submission] = field(default_factory=list)


def best(submissions: list[Submission]) -> Submission | None:
    """A student's best. None where only the teacher can say, as when a better one was cut short."""
    graded = [each for each in submissions if each.grade is not None]
    top = max(graded, key=lambda each: (each.grade, each.situation == "corrigida"), default=None)
    return top if top and top.situation == "corrigida" else None
