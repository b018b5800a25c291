"""Running an exercise's checks on an answer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grader.engine import redaction
from grader.engine.crash import Crash
from grader.engine.evidence import tracing
from grader.engine.exercise import HIDDEN, Check, Exercise, Mistake
from grader.engine.explanation import memorised, unmet
from grader.engine.guard import OutOfTime, run_guarded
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
    untouched, ready_made = _origin(exercise, answer)
    if untouched:
        hint = f' Travou? `dica("{exercise.id}")`' if exercise.hints else ""
        next_step = f"Escreva sua resposta e rode a célula de novo.{hint}"
        return Result(exercise.id, "pendente", 0.0, [next_step])
    if ready_made:
        return zero(
            exercise.id,
            "É código seu",
            "Essa resposta usa a que já vem pronta com o curso, e por isso não vale nota. Escreva "
            "a sua. Se já escreveu, um `import` tomou o nome dela: rode de novo a célula do `def`.",
        )
    try:
        return _run_checks(exercise, answer, reference, to_beat)
    except _GraderFault as fault:
        message = (
            f"O corretor falhou, e isso não conta contra você. Avise quem mantém o curso: {fault}"
        )
        return Result(exercise.id, "erro_do_corretor", 0.0, [message])


def zero(exercise_id: str, label: str, reason: str) -> Result:
    """The result of an answer that did not get as far as the checks."""
    return Result(exercise_id, "incorreto", 0.0, [reason], [Criterion(label, False, reason)])


def _origin(exercise: Exercise, answer: object) -> tuple[bool, bool]:
    def look() -> tuple[bool, bool]:
        return is_starter(answer, exercise.starter, exercise.id), is_ready_made(answer, exercise.id)

    with suppress(Exception):  # What cannot even be described is neither.
        return run_guarded(look, Check.seconds)
    return False, False


def _run_checks(exercise: Exercise, answer: object, reference: Reference, to_beat: float) -> Result:
    total = sum(bool(each.label) and not each.required for each in exercise.checks)
    findings: list[_Finding] = []
    advice: list[str] = []
    for check in exercise.checks:
        finding = _run_one(exercise, check, answer, reference)
        advice += finding.advice
        if check.required and not finding.criterion.atendido:
            findings = [finding]
            break
        if check.label and not check.required:
            findings.append(finding)
            if (total - sum(not each.criterion.atendido for each in findings)) / total <= to_beat:
                return Result(exercise.id, "incorreto", 0.0)
    first = next((each for each in findings if not each.criterion.atendido), None)
    if first is None:
        criteria = [each.criterion for each in findings]
        return Result(exercise.id, "correto", 1.0, list(dict.fromkeys(advice)), criteria)
    share = sum(each.atendido for each in _counted(findings)) / len(findings)
    # After every verdict is in, so that running the answer once more cannot change a mark.
    if first.traceable and share > to_beat:
        first.criterion = _with_evidence(exercise, first, answer)
    messages = [first.criterion.falha, *memorised(exercise, answer)]
    return Result(exercise.id, "incorreto", share, messages, _counted(findings))


def _counted(findings: list[_Finding]) -> list[Criterion]:
    """A criterion that is met may still earn nothing: by memorising, or by doing nothing."""
    failed = {each.check.label for each in findings if not each.criterion.atendido}
    active = [each.criterion for each in findings if not each.check.passive]
    idle = bool(active) and not any(c.atendido and c.texto + HIDDEN not in failed for c in active)

    def counted(criterion: Criterion) -> Criterion:
        only_in_sight = criterion.texto + HIDDEN in failed
        if not criterion.atendido or not (only_in_sight or idle):
            return criterion
        reason = _ONLY_IN_SIGHT if only_in_sight else _NOT_ALONE
        return Criterion(criterion.texto, False, reason, em_espera=True)

    return [counted(each.criterion) for each in findings]


def _run_one(exercise: Exercise, check: Check, answer: object, reference: Reference) -> _Finding:
    redaction.forget()
    try:
        advice = run_guarded(lambda: check.run(answer), check.seconds)
    except Mistake as found:
        mistake = found
    except OutOfTime:
        mistake = Mistake(
            f"Seu código não terminou em {check.seconds:g} segundos, e eu o interrompi "
            f"(critério: {check.label}).",
            "Procure um laço que nunca acaba ou uma espera sem fim.",
            evidence=False,
        )
        return _Finding(
            check, replace(unmet(check.label, mistake, exercise), estourou_o_prazo=True)
        )
    except KeyboardInterrupt:
        raise
    except BaseException as surprise:
        # An odd answer must not pass for a fault of the grader, which would leave it ungraded.
        if check.label and reference:
            _prove_on_reference(check, reference)
        context = f"Ao conferir o critério “{check.label}”"
        mistake = Crash(surprise, context, "Compare o que você devolve com o enunciado.")
    else:
        notes = [advice] if isinstance(advice, str) else list(advice or ())
        return _Finding(check, Criterion(check.label, True), notes)
    return _Finding(check, unmet(check.label, mistake, exercise), traceable=mistake.wants_evidence)


def _with_evidence(exercise: Exercise, finding: _Finding, answer: object) -> Criterion:
    """The whole account comes from the second run: an answer with state may fail otherwise."""

    def traced() -> None:
        with tracing(exercise.id):
            finding.check.run(answer)

    redaction.forget()
    try:
        run_guarded(traced, finding.check.seconds)
    except Mistake as mistake:
        if mistake.trace and mistake.trace.codes:
            return unmet(finding.check.label, mistake, exercise)
    except Exception:
        pass  # The first account stands.
    return finding.criterion


def _prove_on_reference(check: Check, reference: Callable[[], object]) -> None:
    try:
        run_guarded(lambda: check.run(reference()), check.seconds)
    except Exception as error:
        raise _GraderFault(show(error)) from error
