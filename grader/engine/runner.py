"""Running an exercise's checks on an answer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grader.engine import redaction, sharing
from grader.engine.crash import Crash
from grader.engine.evidence import tracing
from grader.engine.exercise import Check, Exercise, Mistake, hidden_twin
from grader.engine.explanation import memorised, unmet
from grader.engine.guard import Guard, OutOfTime
from grader.engine.learner_code import is_ready_made
from grader.engine.result import Criterion, Result
from grader.engine.starter import is_starter
from grader.engine.values import show

Reference = Callable[[], object] | None
_NOT_ALONE = (
    "Uma resposta que não faz nada também cumpriria isto. O ponto vale quando ela acertar algo "
    "do trabalho principal."
)
_ONLY_IN_SIGHT = "Passou com os valores à vista, e falhou com os ocultos do mesmo critério."
_READY_MADE = (
    "Essa resposta usa a que já vem pronta com o curso, e por isso não vale nota. Escreva a sua. "
    "Se já escreveu, um `import` tomou o nome dela: rode de novo a célula do `def`."
)
_OUR_FAULT = "O corretor falhou, e isso não conta contra você. Avise quem mantém o curso"


@dataclass
class _Finding:
    check: Check
    criterion: Criterion
    advice: list[str] = field(default_factory=list)
    # Running the check again, under a tracer, would show more.
    traceable: bool = False


class _GraderFault(Exception):
    pass


def grade(exercise: Exercise, answer: object, reference: Reference, to_beat: float = -1) -> Result:
    """`reference` gives the published answer, which settles whose fault a surprise is.

    An answer gets a bare zero as soon as its mark can no longer be above `to_beat`.
    """
    redaction.forget_aliases()
    with Guard() as guard, sharing.afresh():
        return _Grading(exercise, answer, reference, guard).result(to_beat)


def zero(exercise_id: str, label: str, reason: str) -> Result:
    """The result of an answer that did not get as far as the checks."""
    return Result(exercise_id, "incorreto", 0.0, [reason], [Criterion(label, False, reason)])


@dataclass
class _Grading:
    exercise: Exercise
    answer: object
    reference: Reference
    guard: Guard

    def result(self, to_beat: float) -> Result:
        name = self.exercise.id
        untouched, ready_made = self._origin()
        if untouched:
            hint = f' Travou? `dica("{name}")`' if self.exercise.hints else ""
            next_step = f"Escreva sua resposta e rode a célula de novo.{hint}"
            return Result(name, "pendente", 0.0, [next_step])
        if ready_made:
            return zero(name, "É código seu", _READY_MADE)
        try:
            return self._run_checks(to_beat)
        except _GraderFault as fault:
            return Result(name, "erro_do_corretor", 0.0, [f"{_OUR_FAULT}: {fault}"])

    def _origin(self) -> tuple[bool, bool]:
        answer, name = self.answer, self.exercise.id

        def look() -> tuple[bool, bool]:
            return is_starter(answer, self.exercise.starter, name), is_ready_made(answer, name)

        with suppress(Exception):  # What cannot even be described is neither.
            return self.guard.run(look, Check.seconds)
        return False, False

    def _run_checks(self, to_beat: float) -> Result:
        exercise = self.exercise
        total = sum(bool(each.label) and not each.required for each in exercise.checks)
        findings: list[_Finding] = []
        advice: list[str] = []
        for check in exercise.checks:
            finding = self._run_one(check)
            advice += finding.advice
            if check.required and not finding.criterion.atendido:
                findings = [finding]
                break
            if check.label and not check.required:
                findings.append(finding)
                failures = sum(not each.criterion.atendido for each in findings)
                if (total - failures) / total <= to_beat:
                    return Result(exercise.id, "incorreto", 0.0)
        criteria = _counted(findings)
        at = next((at for at, each in enumerate(findings) if not each.criterion.atendido), None)
        if at is None:
            return Result(exercise.id, "correto", 1.0, list(dict.fromkeys(advice)), criteria)
        share = sum(each.atendido for each in criteria) / len(criteria)
        # After every verdict is in, so that running the answer once more cannot change a mark.
        if findings[at].traceable and share > to_beat:
            criteria[at] = self._with_evidence(findings[at])
        messages = [criteria[at].falha, *memorised(exercise, self.answer)]
        return Result(exercise.id, "incorreto", share, messages, criteria)

    def _run_one(self, check: Check) -> _Finding:
        redaction.forget_environment()
        try:
            advice = self.guard.run(lambda: _advice(check, self.answer), check.seconds)
        except Mistake as found:
            mistake = found
        except OutOfTime:
            mistake = Mistake(
                f"Seu código não terminou em {check.seconds:g} segundos, e eu o interrompi "
                f"(critério: {check.label}).",
                "Procure um laço que nunca acaba ou uma espera sem fim.",
                evidence=False,
            )
            late = replace(unmet(check.label, mistake, self.exercise), estourou_o_prazo=True)
            return _Finding(check, late)
        except KeyboardInterrupt:
            raise
        except BaseException as surprise:
            # An odd answer must not pass for a fault of the grader, which would leave it ungraded.
            if check.label and self.reference:
                self._prove_on(self.reference, check)
            context = f"Ao conferir o critério “{check.label}”"
            mistake = Crash(surprise, context, "Compare o que você devolve com o enunciado.")
        else:
            return _Finding(check, Criterion(check.label, True), advice)
        criterion = unmet(check.label, mistake, self.exercise)
        return _Finding(check, criterion, traceable=mistake.wants_evidence)

    def _with_evidence(self, finding: _Finding) -> Criterion:
        """The whole account comes from the second run: an answer with state may fail otherwise."""

        def traced() -> None:
            with sharing.afresh(), tracing(self.exercise.id):
                _advice(finding.check, self.answer)

        redaction.forget_environment()
        try:
            self.guard.run(traced, finding.check.seconds)
        except Mistake as mistake:
            if mistake.trace and mistake.trace.codes:
                return unmet(finding.check.label, mistake, self.exercise)
        except Exception:
            pass  # The first account stands.
        return finding.criterion

    def _prove_on(self, reference: Callable[[], object], check: Check) -> None:
        try:
            with sharing.afresh():
                self.guard.run(lambda: _advice(check, reference()), check.seconds)
        except Exception as error:
            raise _GraderFault(show(error)) from error


def _advice(check: Check, answer: object) -> list[str]:
    """A teacher's check may end in a comparison, and a false one must not pass for no advice."""
    said: object = check.run(answer)
    if isinstance(said, str | list | tuple):
        return [said] if isinstance(said, str) else list(said)
    if said is not None and not said:
        raise Mistake("Sua resposta não cumpre este critério.")
    return []


def _counted(findings: list[_Finding]) -> list[Criterion]:
    """A criterion that is met may still earn nothing: by memorising, or by doing nothing."""
    failed = {each.check.label for each in findings if not each.criterion.atendido}
    in_sight_only = {f.check.label for f in findings if hidden_twin(f.check.label) in failed}
    active = [each.criterion for each in findings if not each.check.passive]
    idle = bool(active) and not any(c.atendido and c.texto not in in_sight_only for c in active)

    def counted(criterion: Criterion) -> Criterion:
        only_in_sight = criterion.texto in in_sight_only
        if not criterion.atendido or not (only_in_sight or idle):
            return criterion
        reason = _ONLY_IN_SIGHT if only_in_sight else _NOT_ALONE
        return Criterion(criterion.texto, False, reason, em_espera=True)

    return [counted(each.criterion) for each in findings]
