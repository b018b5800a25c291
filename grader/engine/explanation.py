"""A failure as the card tells it: what was seen, the evidence, and a cause only if it fits."""

from grader.engine.crash import Crash, quoted
from grader.engine.evidence import Trace, described
from grader.engine.exercise import Exercise, Mistake
from grader.engine.learner_code import reachable
from grader.engine.redaction import redacted
from grader.engine.result import Criterion
from grader.engine.symptoms import cause_of
from grader.engine.values import show
from grader.text import clip

# Nobody writes an `except` for these: they are faults that it hid by accident.
_ACCIDENTS = (NameError, AttributeError, TypeError, ImportError)


def unmet(label: str, mistake: Mistake, exercise: Exercise) -> Criterion:
    trace, cause = mistake.trace or Trace(), mistake.cause
    if isinstance(mistake, Crash):
        cause = cause_of(mistake.error, exercise.symptoms) or cause
    elif trace.swallowed:
        error = trace.swallowed[0]
        # What the check made of the value does not hold once an accident produced it.
        cause = cause_of(error, exercise.symptoms) or (
            "" if isinstance(error, _ACCIDENTS) else cause
        )
    lines = [clip(mistake.seen, 900), *_evidence(trace, exercise.id), cause]
    return Criterion(label, False, redacted("\n".join(filter(None, lines))), redacted(cause))


def _evidence(trace: Trace, exercise_id: str) -> list[str]:
    lines = []
    if trace.swallowed:
        error, line = trace.swallowed
        lines.append(f"Seu `except` capturou {quoted(error)}, que veio da linha {line}.")
    if trace.line:
        subject = (
            "Sua função" if trace.function in (exercise_id, "<lambda>") else f"`{trace.function}`"
        )
        how = "chegou ao fim sem `return`, depois da" if trace.fell_off else "saiu pela"
        variables = described(trace.variables)
        lines.append(
            f"{subject} {how} linha {trace.line}" + (f", com {variables}." if variables else ".")
        )
    if trace.compares_text_with_is:
        lines.append("Seu código compara um texto com `is`, que só acerta por acaso. Use `==`.")
    return lines


def memorised(exercise: Exercise, answer: object) -> list[str]:
    # Data here is a result, as in `verificar("f", f(20, 13))`, and not something that was written.
    is_data = isinstance(answer, str | int | float | list | tuple | dict)
    values = reachable(answer) if exercise.examples and not is_data else []
    constants = {value for value in values if type(value) in (str, int, float)}
    return [
        f"Achei {show(example)}, do exemplo, escrito no seu código. O corretor testa outros "
        "valores: calcule a resposta a partir dos parâmetros, em vez de decorar os exemplos."
        for example in exercise.examples
        if example in constants
    ][:1]
