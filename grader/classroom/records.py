"""A class's submissions and what became of them. Every report is a view of these."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Literal

from grader.classroom.reading.likeness import AnswerDigest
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
    definitions: dict[str, AnswerDigest] = field(default_factory=dict)
    # For the teacher's attention, and what went wrong in the student's cells.
    notices: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # What only the teacher can settle, such as an answer in a text cell.
    doubts: list[str] = field(default_factory=list)
    # Of the notices and doubts, those that depend on other files or on the sheet.
    notes: list[str] = field(default_factory=list)
    # Of its code, which tells the same file from another attempt under the same name.
    digest: str = ""
    # The teacher's notebook that graded it: its name or, in an exam, its code, and its digest.
    key: str = ""
    key_digest: str = ""
    # Whether its answers are the course's published ones.
    published: bool = False
    # Whether a cell or a check was stopped by a limit, though the run went on.
    hit_a_limit: bool = False
    clues: Clues = field(default_factory=Clues)
    # The lesson that the notebook is, where the teacher asked for another.
    other_lesson: str = ""
    # Whether it is known to be `student`'s. If not, that is only something to call it by.
    claimed: bool = True
    # Whether more than a name says so: the LMS, a matrícula or the teacher.
    vouched: bool = False
    # Whom its clues point to, other than its owners.
    suspects: frozenset[Student] = frozenset()
    # A copy of one of the course's notebooks that came along with the student's own.
    spare: bool = False
    # The share of the grade that lateness costs.
    discount: float = 0
    # Whether its grade is the student's grade for the lesson.
    counts: bool = False

    def copy(self) -> "Submission":
        return replace(self, notices=[*self.notices], doubts=[*self.doubts], notes=[*self.notes])

    def note(self, text: str, doubt: bool = False) -> None:
        """A notice or a doubt that holds only until more results come."""
        if text not in self.notes:
            self.notes.append(text)
            (self.doubts if doubt else self.notices).append(text)

    def forget_notes(self) -> None:
        self.notices = [each for each in self.notices if each not in self.notes]
        self.doubts = [each for each in self.doubts if each not in self.notes]
        self.notes = []

    def withdraw(self, exercises: Collection[str]) -> None:
        """They leave the grade and the reports."""
        self.results = {name: r for name, r in self.results.items() if name not in exercises}

    @property
    def owner(self) -> object:
        """The same for a student's submissions of one lesson, and for no others."""
        return (self.student.key, self.lesson) if self.claimed else id(self)

    @property
    def concerned(self) -> list[Student]:
        """Those of whom it cannot be said that they sent nothing."""
        others = [] if self.situation == "outra_aula" else [*self.suspects]
        return [self.student, *others] if self.claimed else others

    @property
    def is_course_solution(self) -> bool:
        """One that a student signed, or took out of its folder, is an answer like any other."""
        in_its_folder = "solutions" in self.path.split("/")[:-1]
        return self.published and in_its_folder and not (self.clues.name or self.clues.enrolment)

    @property
    def is_blank(self) -> bool:
        untouched = all(each.status == "pendente" for each in self.results.values())
        return self.situation == "corrigida" and untouched and {*self.doubts} <= {*self.notes}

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
    # The lessons for which there was one.
    rostered: frozenset[str] = frozenset()

    def people(self) -> Iterator[tuple[str | None, Student]]:
        """Everyone who is known, with the lesson, since Moodle's numbers change with it."""
        yield from ((each.lesson, one) for each in self.submissions for one in each.concerned)
        yield from ((each.lesson, each.student) for each in self.absences)

    def names(self, lesson: str | None) -> dict[tuple[str, str], str]:
        """What to call each one, by `key`: the name, with the number where two have that name."""
        known = {student.key: student for of, student in self.people() if of == lesson}
        bearers = Counter(name for name, _ in known)
        return {key: s.in_full if bearers[key[0]] > 1 else s.name for key, s in known.items()}

    @property
    def withheld_lessons(self) -> set[str]:
        return {s.lesson for s in self.submissions if s.situation == "retida" and s.lesson}

    @property
    def unfinished(self) -> list[Submission]:
        return [each for each in self.submissions if each.situation == "por_corrigir"]
