"""What a lesson declares to let the learner take an answer home."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.model.script import Call


@dataclass(frozen=True)
class Program:
    """`main` is called with the answer to `exercise` and the folder of the course's settings.

    `part` is what the learner calls that answer. `furnish` puts in the folder what the program
    works on, overwriting nothing, and `beside` names it. `example` is a command line, shown on
    the card and run as the proof, in which the model makes `rehearsed_call`.
    """

    name: str
    exercise: str
    part: str
    main: Callable[[Any, str], None]
    furnish: Callable[[Path], object]
    beside: str
    example: Sequence[str]
    rehearsed_call: Call

    @property
    def file_name(self) -> str:
        return f"{self.name}.py"

    @property
    def frame(self) -> ModuleType:
        return sys.modules[self.main.__module__]
