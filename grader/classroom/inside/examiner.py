"""The `verificar` that a submission meets, and the grading of the values that it ends with."""

from collections import Counter
from collections.abc import Callable, Mapping

from grader.classroom.inside.newer_python import names_something_newer
from grader.classroom.inside.warmup import Stage
from grader.classroom.protocol import Began, Ended, Event, Graded, Job, Noted
from grader.engine import runner
from grader.engine.result import Result
from grader.views.card import Card

_UNFINISHED = "Termina de rodar"


class Examiner:
    def __init__(self, job: Job, stage: Stage, send: Callable[[Event], None]) -> None:
        self._job = job
        self._stage = stage
        self._send = send
        self._place = Began("", 0)
        self._solved: set[str] = set()
        self._count: Counter[str] = Counter()
        self._busy = False
        # What is checked after the last cell, as cells are run again, replaces no attempt.
        self._past_the_end = False

    def begin(self, place: Began) -> None:
        self._place = place
        self._send(place)

    def all_solved(self) -> bool:
        return self._solved.issuperset(self._job.exercises)

    def verify(self, exercise_id: str, answer: object) -> Card:
        """Grades at once: later cells may reuse the names that the answer relies on."""
        if self._busy or exercise_id not in self._job.exercises:
            return Card.of(self._stage.collection.grade(exercise_id, answer))
        result = self._grade(exercise_id, answer)
        if result.status != "pendente" and not self._past_the_end:
            (self._solved.add if result else self._solved.discard)(exercise_id)
        return Card.of(result)

    def grade_final_values(self, names: Mapping[str, object], step: str) -> None:
        self._place = Began(step, len(self._job.cells))
        self._past_the_end = True
        for exercise_id in self._job.exercises:
            unsolved = exercise_id in names and exercise_id not in self._solved
            if unsolved and self._grade(exercise_id, names[exercise_id]):
                self._solved.add(exercise_id)

    def _grade(self, exercise_id: str, answer: object) -> Result:
        prefix = f"{self._place.step} {exercise_id}"
        self._count[prefix] += 1
        step = f"{prefix} {self._count[prefix]}"
        self._send(Began(step, self._place.cell, exercise_id))
        if reason := self._job.stopped.get(step):
            message = f"Enquanto eu conferia, seu código {reason}, e eu o interrompi."
            result = runner.zero(exercise_id, _UNFINISHED, message)
        else:
            result = self._checked(exercise_id, answer)
        self._send(Graded(step, self._past_the_end, result))
        said = "\n".join(each.falha for each in result.criterios)
        if names_something_newer(said, self._job.python):
            self._send(Noted("needs a newer Python"))
        if result.status == "erro_do_corretor" and exercise_id in self._stage.sound:
            self._send(Noted("broke the grader"))
        tried = result.status != "pendente" and not self._stage.collection.public
        if tried and exercise_id not in self._stage.sound:
            self._send(Noted("the key fails"))
        if "`MemoryError" in said:  # The answer may hold on to it, and the next cell would pay.
            self._send(Ended(out_of_memory=True))
        self._send(self._place)
        return result

    def _checked(self, exercise_id: str, answer: object) -> Result:
        stage = self._stage
        if stage.seal.restore():
            self._send(Noted("patched the grader"))
        self._busy = True
        try:
            solution = stage.solutions[exercise_id]
            result = runner.grade(stage.exercises[exercise_id], answer, solution.defined)
        finally:
            self._busy = False
        if stage.seal.restore():
            self._send(Noted("patched the grader"))
            return runner.zero(exercise_id, _UNFINISHED, "Seu código alterou o corretor ao rodar.")
        return result
