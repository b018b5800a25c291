"""From what a submission's process reported to each exercise's result."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.protocol import MIB, Began, Failed, Graded, Noted, SubmissionJob
from grader.engine import runner
from grader.engine.result import Result
from grader.text import clip

_RANK = {"pendente": 0, "incorreto": 1, "erro_do_corretor": 2, "correto": 3}


def _best(results: Sequence[Result]) -> Result:
    return max(results, key=lambda result: (_RANK[result.status], result.nota))


class Transcript:
    """The events of one way of running the notebook, across its fresh starts."""

    def __init__(self, job: SubmissionJob) -> None:
        self.job = job
        self.facts: set[str] = set()
        self.failures: dict[int, list[Failed]] = {}
        self._graded: dict[str, Graded] = {}
        self._bytes = 0
        self.hit_a_limit = False

    def is_full(self) -> bool:
        return self._bytes > self.job.limits.output_mib * MIB

    def take(self, event: Began | Failed | Graded | Noted, size: int) -> None:
        """Raises ValueError for an event that our own code could not have sent."""
        exercises, cells = self.job.exercises, len(self.job.cells)
        match event:
            case Began(_, cell, exercise) if 0 <= cell <= cells and exercise in ("", *exercises):
                pass
            case Noted(fact):
                self.facts.add(fact)
            case Failed(cell, "") if 0 <= cell < cells:
                self.failures.pop(cell, None)
            case Failed(cell) if 0 <= cell < cells:
                self._bytes += size
                if event not in self.failures.setdefault(cell, []):
                    self.failures[cell].append(event)
            case Graded(step, _, result) if result.titulo in exercises and _is_sound(result):
                self._bytes += size
                self._graded.pop(step, None)
                self._graded[step] = event
                self.hit_a_limit |= any(c.estourou_o_prazo for c in result.criterios)
            case _:
                raise ValueError(event)

    def stopped(self, step: Began, reason: str) -> None:
        self.hit_a_limit = True
        if not step.exercise and step.cell < len(self.job.cells):
            self.take(Failed(step.cell, reason), 0)

    def may_be_below_the_kernel(self) -> bool:
        return "went on after an error" in self.facts and not all(
            self.result(name, "") for name in self.job.exercises
        )

    def result(self, name: str, interruption: str) -> Result:
        """The better of the last attempt and the values that the name ended with."""
        own = [each for each in self._graded.values() if each.result.titulo == name]
        # A spare copy of the untouched starter is no attempt, so it does not replace one.
        attempts = [e.result for e in own if not e.final and e.result.status != "pendente"]
        others = [e.result for e in own if e.final or e.result.status == "pendente"]
        return _best([*attempts[-1:], *others, self._undefined(name, interruption)])

    def _undefined(self, name: str, interruption: str) -> Result:
        for cell, failures in sorted(self.failures.items(), reverse=True):
            for failure in (each for each in failures if name in each.defines):
                reason = f"A {cell + 1}ª célula de código, que define `{name}`, {failure.message}."
                return runner.zero(name, "A célula da resposta roda sem erro", clip(reason, 700))
        if interruption:
            return Result(name, "pendente", 0.0, [f"Não cheguei a conferir: {interruption}."])
        return Result(name, "pendente", 0.0, [f"Não achei `{name}` em nenhuma célula que rodou."])


def _is_sound(result: Result) -> bool:
    if result.status == "incorreto":
        return 0 <= result.nota < 1
    return result.nota == (result.status == "correto")


@dataclass
class Outcome:
    results: dict[str, Result]
    # What went wrong in each cell, by position, and why the whole run was cut short, if it was.
    failures: dict[int, list[str]]
    facts: set[str]
    interruption: str = ""
    # Whether a cell or a check was stopped, though the run went on.
    hit_a_limit: bool = False

    @classmethod
    def of(cls, transcripts: Sequence[Transcript], interruption: str) -> "Outcome":
        first = transcripts[0]
        results = {
            name: _best([each.result(name, interruption) for each in transcripts])
            for name in first.job.exercises
        }
        failures = {at: [clip(f.message, 500) for f in own] for at, own in first.failures.items()}
        hit_a_limit = any(each.hit_a_limit for each in transcripts)
        return cls(results, failures, first.facts, interruption, hit_a_limit)
