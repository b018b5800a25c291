"""Calling what a check hands to the learner by the name that the learner's code gives it."""

import inspect
import re
import traceback
from collections.abc import Iterator, Mapping

from grader.engine.learner_code import is_ours

_BAD_CALL = re.compile(r"([\w.<>]+)\(\) (?=missing|takes|got)")
_COUNTS = re.compile(r"takes (?:from (\d+) to )?(\d+) positional arguments? but (\d+) were given")


def in_learners_terms(text: str, error: BaseException) -> str:
    """Python names a badly called function as it was defined, which the learner never saw."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not (isinstance(error, TypeError) and frames and (bad := _BAD_CALL.search(text))):
        return text
    for name, value in _within_reach(frames[-1].f_locals, bad[1].rpartition(".")[2]):
        function = value.__func__ if inspect.ismethod(value) else value
        if not (inspect.isfunction(function) and is_ours(function.__code__)):
            continue
        if function.__qualname__ == bad[1]:
            text = text.replace(bad[0], f"{name}() ", 1)
            return text if function is value else _COUNTS.sub(_without_self, text)
    return text


def _within_reach(variables: Mapping[str, object], method: str) -> Iterator[tuple[str, object]]:
    yield from variables.items()
    for name, value in variables.items():
        if isinstance(value, dict):
            yield from ((f"{name}[...]", each) for each in value.values())
        elif inspect.isfunction(inspect.getattr_static(value, method, None)):
            yield f"{name}.{method}", getattr(value, method)


def _without_self(counts: re.Match[str]) -> str:
    least, most, given = (int(each or 0) - 1 for each in counts.groups())
    taken = f"from {least} to {most}" if counts[1] else str(most)
    noun, verb = "argument" if taken == "1" else "arguments", "was" if given == 1 else "were"
    return f"takes {taken} positional {noun} but {given} {verb} given"
