"""The `verificar` that a submission meets, and the grading of the values that it ends with."""

import sys
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from grader.classroom.inside.integrity import Seal
from grader.classroom.inside.snapshot import Snapshot
from grader.classroom.protocol import Began, Ended, Event, Graded, Job
from grader.course import COURSE
from grader.engine.result import Result
from grader.views.card import Card

# A loop around `verificar` is not paid for without end. The name's final value is still graded.
_MOST_PER_STATEMENT = 25


@dataclass
class _Verdict:
    result: Result
    answer: Snapshot
    moment: tuple[int, int]


class Examiner:
    def __init__(self, job: Job, seal: Seal, send: Callable[[Event], None]) -> None:
        self._job = job
        self._seal = seal
        self._send = send
        self._place = Began("", 0)
        self._latest: dict[str, _Verdict] = {}
        self._solved: set[str] = set()
        self._count: Counter[str] = Counter()
        self._busy = threading.Lock()
        # What is checked after the last cell, as cells are run again, replaces no attempt.
        self._past_the_end = False
        # Counts the statements that may have changed something that no snapshot shows.
        self.epoch = 0
        # Until a cell has reached beyond its own variables, nothing can have been patched.
        self.wary = False

    def begin(self, place: Began) -> None:
        self._place = place
        self._send(place)

    def all_solved(self) -> bool:
        return self._solved.issuperset(self._job.exercises)

    def verify(self, exercicio: str, resposta: object) -> Card:
        """Grades at once: later cells may reuse the names that the answer relies on."""
        COURSE.find_exercise(exercicio)
        if exercicio not in self._job.exercises or not self._busy.acquire(blocking=False):
            return Card(exercicio, "pendente", 0.0)
        try:
            result = self._grade(exercicio, resposta)
        finally:
            self._busy.release()
        if result.status != "pendente":
            (self._solved.add if result.status == "correto" else self._solved.discard)(exercicio)
        return Card.of(result)

    def grade_final_values(self, names: Mapping[str, object], step: str) -> None:
        self._place = Began(step, len(self._job.cells))
        self._past_the_end = True
        with self._busy:
            for exercise in self._job.exercises:
                if exercise in names and exercise not in self._solved:
                    self._grade(exercise, names[exercise])

    def _grade(self, exercise: str, answer: object) -> Result:
        prefix = f"{self._place.step} {exercise}"
        self._count[prefix] += 1
        step = f"{prefix} {self._count[prefix]}"
        latest = self._latest.get(exercise)
        if latest and self._count[prefix] > _MOST_PER_STATEMENT:
            return latest.result
        self._send(Began(step, self._place.cell, exercise))
        result = self._job.settled.get(step)
        if latest and latest.moment == self._moment() and result is None:
            result = latest.result if latest.answer.same_as(Snapshot(answer)) else None
        ran_out_of_memory = False
        if result is None:
            result = self._checked(exercise, answer)
            ran_out_of_memory = any("`MemoryError" in message for message in result.mensagens)
        self._latest[exercise] = _Verdict(result, Snapshot(answer), self._moment())
        self._send(Graded(step, self._past_the_end, result))
        if ran_out_of_memory:  # The answer may be holding on to it, and the next cell would pay.
            self._send(Ended(out_of_memory=True))
        self._send(self._place)
        return result

    def _moment(self) -> tuple[int, int]:
        """An import runs code only when it loads a module."""
        return self.epoch, len(sys.modules)

    def _checked(self, exercise: str, answer: object) -> Result:
        if self.wary:
            self._seal.restore()
        result = COURSE.grade(exercise, answer)
        if self.wary and self._seal.restore():
            return Result(exercise, "incorreto", 0.0, ["Seu código alterou o corretor ao rodar."])
        return result
