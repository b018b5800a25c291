"""What crosses the boundary of a submission's process: one job in, events out, a JSON line each.

A step that hangs or crashes is not recovered from. Its process is killed, and the notebook is run
again with that step left out. That needs no signal, and stops a loop in C as well as one in Python.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from grader.engine.result import Criterion, Result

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
class Job:
    cells: list[str]
    exercises: list[str]
    limits: Limits
    # From earlier runs, by step: why it was stopped, and the results that are already paid for.
    stopped: dict[str, str] = field(default_factory=dict)
    settled: dict[str, Result] = field(default_factory=dict)

    @classmethod
    def decode(cls, line: bytes) -> "Job":
        job = json.loads(line)
        settled = {
            step: Result(**result | {"criterios": [Criterion(**c) for c in result["criterios"]]})
            for step, result in job["settled"].items()
        }
        return cls(**job | {"limits": Limits(**job["limits"]), "settled": settled})


@dataclass(frozen=True)
class Began:
    """A step began: a statement of that cell or, with `exercise`, the checks of an answer."""

    step: str
    cell: int
    exercise: str = ""
    event: Literal["began"] = "began"


@dataclass(frozen=True)
class Failed:
    """A cell raised. An empty message takes that back: the cell worked when run again."""

    cell: int
    message: str
    event: Literal["failed"] = "failed"


@dataclass(frozen=True)
class Graded:
    """`final` tells the value that the name ended with from an object passed to `verificar`."""

    step: str
    final: bool
    result: Result
    event: Literal["graded"] = "graded"


@dataclass(frozen=True)
class Ended:
    out_of_memory: bool = False
    event: Literal["ended"] = "ended"


Event = Began | Failed | Graded | Ended


def encode(message: Any) -> bytes:
    return json.dumps(vars(message), default=asdict).encode() + b"\n"
