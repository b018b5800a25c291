"""The `verificar` that a submission meets, and the grading of the values that it ends with."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from grader.classroom.inside.newer_python import names_something_newer
from grader.classroom.inside.untouched import Untouched
from grader.classroom.inside.warmup import Stage
from grader.classroom.protocol import Began, Ended, Event, Graded, Noted, SubmissionJob
from grader.engine import runner
from grader.engine.exercise import Exercise, is_hidden
from grader.engine.result import Result
from grader.views.card import Card

_UNFINISHED = "Termina de rodar"


class Examiner:
    def __init__(
        self, job: SubmissionJob, stage: Stage, send: Callable[[Event], None], untouched: Untouched
    ) -> None:
        self._untouched = untouched
        self._job = job
        self._stage = stage
        self._send = send
        self._place = Began("", 0)
        # The mark of the attempt that counts so far, and then of anything better.
        self._marks: dict[str, float] = {}
        self._count: Counter[str] = Counter()
        self._busy = False
        # What is checked after the last cell, as cells are run again, replaces no attempt.
        self._past_the_end = False

    def begin(self, place: Began) -> None:
        self._place = place
        self._send(place)

    def solved(self) -> set[str]:
        return {name for name, mark in self._marks.items() if mark == 1}

    def verify(self, exercise_id: str, answer: object) -> Card:
        """Grades at once: later cells may reuse the names that the answer relies on."""
        if self._busy or exercise_id not in self._job.exercises:
            return Card.of(self._stage.collection.grade(exercise_id, answer))
        result = self._grade(exercise_id, answer)
        if result.status != "pendente" and not self._past_the_end:
            self._marks[exercise_id] = result.nota
            # Running out of time may be the machine's doing, and deserves the second look.
            if not any(each.estourou_o_prazo for each in result.criterios):
                self._untouched.attempted(exercise_id, answer)
        exercise = self._stage.exercises[exercise_id]
        in_sight = [check for check in exercise.checks if not is_hidden(check.label)]
        if result.status == "incorreto" and len(in_sight) < len(exercise.checks):
            # The notebook may act on its card, so it gets the one that the student saw.
            result = self._graded_apart(replace(exercise, checks=in_sight), answer)
        return Card.of(result)

    def _graded_apart(self, exercise: Exercise, answer: object) -> Result:
        self._send(replace(self._place, exercise=exercise.id))
        result = self._checked(exercise, answer)
        self._send(self._place)
        return result

    def grade_final_values(self, names: Mapping[str, object], step: str) -> None:
        self._place = Began(step, len(self._job.cells))
        self._past_the_end = True
        for exercise_id in self._job.exercises:
            mark = self._marks.get(exercise_id, -1)
            if exercise_id in names and mark < 1 and exercise_id not in self._untouched:
                result = self._grade(exercise_id, names[exercise_id], to_beat=mark)
                if result.status != "pendente":
                    self._marks[exercise_id] = max(mark, result.nota)

    def _grade(self, exercise_id: str, answer: object, to_beat: float = -1) -> Result:
        prefix = f"{self._place.step} {exercise_id}"
        self._count[prefix] += 1
        step = f"{prefix} {self._count[prefix]}"
        self._send(Began(step, self._place.cell, exercise_id))
        if reason := self._job.stopped.get(step):
            message = f"Enquanto eu conferia, seu código {reason}, e eu o interrompi."
            result = runner.zero(exercise_id, _UNFINISHED, message)
        else:
            result = self._checked(self._stage.exercises[exercise_id], answer, to_beat)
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

    def _checked(self, exercise: Exercise, answer: object, to_beat: float = -1) -> Result:
        stage = self._stage
        if stage.seal.restore():
            self._send(Noted("patched the grader"))
        self._busy = True
        try:
            result = runner.grade(exercise, answer, stage.solutions[exercise.id].defined, to_beat)
        finally:
            self._busy = False
        if stage.seal.restore():
            self._send(Noted("patched the grader"))
            return runner.zero(exercise.id, _UNFINISHED, "Seu código alterou o corretor ao rodar.")
        return result
