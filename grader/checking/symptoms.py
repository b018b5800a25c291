"""From the words of an exception to what they mean in one exercise."""

from collections.abc import Mapping

from grader.engine.crash import Crash


def explained(
    crash: Crash, context: str, symptoms: Mapping[str, str], otherwise: str = ""
) -> Crash:
    """The crash with the next step of the first symptom found in its class name or its text."""
    said = f"{type(crash.error).__name__}: {crash.error}"
    next_step = next((step for words, step in symptoms.items() if words in said), otherwise)
    return Crash(crash.error, context, next_step)
