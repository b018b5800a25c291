"""The record of which exercises a lesson was handed out with.

It is one line of text, kept in the set-up cell and in the notebook's metadata, because students
delete cells and editors drop metadata. The checksum tells a record from one that was edited.
"""

import functools
import re
import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

METADATA_KEY = "grader"
SETUP_TITLE = "# @title Preparação: rode esta célula primeiro"
_RECORD = re.compile(r"(aula|atividade) ([\w-]+) \[([\w ]*)\] ([0-9a-f]{8})")


@dataclass(frozen=True)
class Handout:
    lesson: str
    exercises: Sequence[str]
    # A teacher's own activity or exam, and no lesson of the course.
    own: bool = False

    def __str__(self) -> str:
        kind = "atividade" if self.own else "aula"
        listing = f"{kind} {self.lesson} [{' '.join(self.exercises)}]"
        return f"{listing} {zlib.crc32(listing.encode()):08x}"


def read_handout(text: str) -> Handout | None:
    for found in _RECORD.finditer(text):
        handout = Handout(found[2], tuple(found[3].split()), found[1] == "atividade")
        if str(handout) == found[0]:
            return handout
    return None


def handouts_run() -> list[Handout]:
    """Those whose set-up cell was run in this kernel: IPython keeps the cells that it ran."""
    history = getattr(sys.modules["__main__"], "_ih", [])
    return [each for each in map(_of_a_cell, history) if each]


# Each `verificar` asks, and a set-up cell may carry the whole package.
_of_a_cell = functools.cache(read_handout)
