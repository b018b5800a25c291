"""The record of which exercises a lesson was handed out with.

It is one line of text, kept in the set-up cell and in the notebook's metadata, because students
delete cells and editors drop metadata. The checksum tells a record from one that was edited.
"""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

METADATA_KEY = "grader"
_RECORD = re.compile(r"aula (\d\d) \[([\w ]*)\] ([0-9a-f]{8})")


@dataclass(frozen=True)
class Handout:
    lesson: str
    exercises: Sequence[str]

    def __str__(self) -> str:
        listing = f"aula {self.lesson} [{' '.join(self.exercises)}]"
        return f"{listing} {zlib.crc32(listing.encode()):08x}"


def read_handout(text: str) -> Handout | None:
    for found in _RECORD.finditer(text):
        handout = Handout(found[1], tuple(found[2].split()))
        if str(handout) == found[0]:
            return handout
    return None
