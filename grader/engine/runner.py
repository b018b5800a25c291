"""Running an exercise's checks on an answer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from grader.engine.crash import Crash
from grader.engine.exercise import Check, Exercise, Mistake
from grader.engine.guard import OutOfTime, run_guarded
from grader.engine.learner_code import reachable
from grader.engine.result import Criterion, Result
from grader.engine.starter import is_starter
from grader.engine.values import show
from grader.text import clip

# Once an answer has hung, each further check gets this share of its time, so the card comes soon.
_SHARE_AFTER_A_HANG = 0.1


@dataclass
class _Outcome:
    failure: str = ""
    advice: list[str] = field(default_factory=list)
    hung: bool = False


class _GraderFault(Exception):
    pass


def grade(exercise: Exercise, answer: object, reference: Callable[[], object]) -> Result:
    """`reference` gives the published answer, which settles whose fault a surprise is."""
    if _untouched(exercise, answer):
        next_step = f'Escreva sua resposta e rode a célula de novo. Travou? `dica("{exercise.id}")`'
        return Result(exercise.id, "pendente", 0.0, [next_step])
    try:
        return _run_checks(exercise, answer, reference)
    except _GraderFault as fault:
        message = (
            f"O corretor falhou, e isso não conta contra você. Avise quem mantém o curso: {fault}"
        )
        return Result(exercise.id, "erro_do_corretor", 0.0, [message])


def missing(exercise: Exercise) -> Result:
    message = f"Não achei `{exercise.id}`: a célula que o define falhou ou não está no notebook."
    return Result(exercise.id, "pendente", 0.0, [message])


def _untouched(exercise: Exercise, answer: object) -> bool:
    with suppress(Exception):  # What cannot even be described is not the starter.
        return run_guarded(lambda: is_starter(answer, exercise.starter, exercise.id), Check.seconds)
    return False


def _run_checks(exercise: Exercise, answer: object, reference: Callable[[], object]) -> Result:
    criteria: list[Criterion] = []
    failures: list[str] = []
    advice: list[str] = []
    share = 1.0
    for check in exercise.checks:
        outcome = _run_one(check, answer, reference, check.seconds * share)
        share = _SHARE_AFTER_A_HANG if outcome.hung else share
        advice += outcome.advice
        if outcome.failure and check.required:
            return Result(
                exercise.id,
                "incorreto",
                0.0,
                [outcome.failure],
                [Criterion(check.label, False, outcome.failure)],
            )
        if check.label and not check.required:
            criteria.append(Criterion(check.label, not outcome.failure, outcome.failure))
            failures += [outcome.failure] if outcome.failure else []
    if not failures:
        return Result(exercise.id, "correto", 1.0, list(dict.fromkeys(advice)), criteria)
    messages = [failures[0], *_memorised(exercise, answer)]
    return Result(exercise.id, "incorreto", 1 - len(failures) / len(criteria), messages, criteria)


def _run_one(
    check: Check, answer: object, reference: Callable[[], object], seconds: float
) -> _Outcome:
    try:
        advice = run_guarded(lambda: check.run(answer), seconds)
    except Mistake as mistake:
        return _Outcome(clip(str(mistake), 1_200))
    except OutOfTime:
        return _Outcome(
            f"Seu código não terminou em {check.seconds:g} segundos, e eu o interrompi "
            f"(critério: {check.label}).\nProcure um laço que nunca acaba ou uma espera sem fim.",
            hung=True,
        )
    except KeyboardInterrupt:
        raise
    except BaseException as surprise:
        # An odd answer must not pass for a fault of the grader, which would leave it ungraded.
        if check.label:
            _prove_on_reference(check, reference)
        context = f"Ao conferir o critério “{check.label}”"
        return _Outcome(
            str(Crash(surprise, context, "Compare o que você devolve com o enunciado."))
        )
    return _Outcome(advice=[advice] if isinstance(advice, str) else list(advice or ()))


def _prove_on_reference(check: Check, reference: Callable[[], object]) -> None:
    try:
        run_guarded(lambda: check.run(reference()), check.seconds)
    except Exception as error:
        raise _GraderFault(show(error)) from error


def _memorised(exercise: Exercise, answer: object) -> list[str]:
    values = reachable(answer) if exercise.examples else []
    constants = {value for value in values if type(value) in (str, int, float)}
    return [
        f"Achei {show(example)}, do exemplo, escrito no seu código. O corretor testa outros "
        "valores: calcule a resposta a partir dos parâmetros, em vez de decorar os exemplos."
        for example in exercise.examples
        if example in constants
    ][:1]
