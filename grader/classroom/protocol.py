"""What crosses the boundary of a submission's process: one job in, events out, a JSON line each.

A step that hangs or crashes is not recovered from. Its process is killed, and the notebook is run
again with that step left out. That needs no signal, and stops a loop in C as well as one in Python.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from grader.engine.result import Result

MIB = 2**20
# The variables that say where a program keeps its files. They all point to a scratch folder.
FOLDER_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "GRADER_PASTA")


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 10
    seconds: float = 60
    memory_mib: int = 1024
    disk_mib: int = 64
    tasks: int = 128
    output_mib: int = 4


@dataclass
class SubmissionJob:
    cells: list[str]
    exercises: list[str]
    limits: Limits
    # The minor version of the Python 3 that the notebook was saved with, if it says.
    python: int | None = None
    # Whether the rest of a cell still runs after an error, which in a kernel it does not.
    forgiving: bool = True
    # The steps that earlier runs had to stop, and why.
    stopped: dict[str, str] = field(default_factory=dict)

    @classmethod
    def decode(cls, line: bytes) -> "SubmissionJob":
        job = json.loads(line)
        return cls(**job | {"limits": Limits(**job["limits"])})


@dataclass(frozen=True)
class Began:
    """A step began: a cell, one of its statements or, with `exercise`, the checks of an answer."""

    step: str
    cell: int
    exercise: str = ""
    event: Literal["began"] = "began"


@dataclass(frozen=True)
class Failed:
    """A cell raised. An empty message takes that back: the cell is being run again."""

    cell: int
    message: str
    # The exercises that the failed code was to define.
    defines: list[str] = field(default_factory=list)
    event: Literal["failed"] = "failed"


@dataclass(frozen=True)
class Graded:
    """`final` tells the value that the name ended with from an object passed to `verificar`."""

    step: str
    final: bool
    result: Result
    event: Literal["graded"] = "graded"


@dataclass(frozen=True)
class Noted:
    """Something about the run as a whole."""

    fact: Literal[
        "went on after an error",
        "needs a newer Python",
        "patched the grader",
        "broke the grader",
        "the key fails",
    ]
    event: Literal["noted"] = "noted"


@dataclass(frozen=True)
class Ended:
    out_of_memory: bool = False
    event: Literal["ended"] = "ended"


Event = Began | Failed | Graded | Noted | Ended


def encode(message: Any) -> bytes:
    return json.dumps(vars(message), default=asdict).encode() + b"\n"
