"""Results kept from one run to the next, under a digest of all that decided them."""

import hashlib
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from pydantic import TypeAdapter

import grader
from grader.classroom.protocol import Limits
from grader.classroom.reading.likeness import AnswerDigest
from grader.classroom.reading.submissions import Ticket
from grader.classroom.records import Submission
from grader.engine.collection import Collection, digest_of
from grader.engine.result import Result
from grader.errors import CourseError

NAME = ".correcoes.jsonl"
_FORMAT = 1


@dataclass(frozen=True)
class _Entry:
    formato: int
    key: str
    results: dict[str, Result]
    definitions: dict[str, AnswerDigest]
    notices: list[str]
    failures: list[str]
    doubts: list[str]


_ENTRY = TypeAdapter(_Entry)


def grader_digest() -> str:
    """Of its files, Python and the version of every installed library."""
    package = Path(grader.__file__).parent
    files = [p for p in sorted(package.rglob("*")) if "__pycache__" not in p.parts and p.is_file()]
    # Their folders' names have the versions, and listing is far quicker than reading each.
    folders = (entry for entry in sys.path if os.path.isdir(entry))
    libraries = sorted(found.name for each in folders for found in Path(each).glob("*.*-info"))
    contents = [(path.name, hashlib.sha256(path.read_bytes()).hexdigest()) for path in files]
    return digest_of([sys.version, sys.platform, libraries, contents])


class Cache:
    """A line is added as each result comes, so a run that is killed keeps what it had graded."""

    def __init__(self, path: Path, limits: Limits, confined: bool) -> None:
        self._path = path
        self._conditions = [grader_digest(), list(map(float, astuple(limits))), confined]
        self._stored: dict[str, _Entry] = {}
        self._used: dict[str, _Entry] = {}
        self._digests: dict[Collection, str] = {}
        # For each submission to be graded: its key, and how many notices and doubts it came with.
        self._awaited: dict[int, tuple[Ticket, str, int, int]] = {}
        lines = path.read_bytes().splitlines() if path.exists() else []
        self._lines = len(lines)
        for line in lines:
            with suppress(ValueError):
                if (entry := _ENTRY.validate_json(line)).formato == _FORMAT:
                    self._stored[entry.key] = entry

    def restore(self, tickets: Iterable[Ticket]) -> list[Ticket]:
        """Gives their results to those that have one, and returns the others."""
        others = []
        for ticket in tickets:
            submission, key = ticket.submission, self._key(ticket)
            if entry := self._stored.get(key):
                self._used[key] = entry
                submission.situation = "corrigida"
                submission.results = dict(entry.results)
                submission.definitions = dict(entry.definitions)
                submission.notices += entry.notices
                submission.failures += entry.failures
                submission.doubts += entry.doubts
            else:
                others.append(ticket)
                known = len(submission.notices), len(submission.doubts)
                self._awaited[id(submission)] = ticket, key, *known
        return others

    def keep(self, submission: Submission) -> None:
        ticket, key, notices, doubts = self._awaited.pop(id(submission))
        # The file may have been replaced since it was first read.
        if not (_is_final(submission) and key and key == self._key(ticket)):
            return
        self._used[key] = entry = _Entry(
            _FORMAT,
            key,
            dict(submission.results),
            dict(submission.definitions),
            submission.notices[notices:],
            list(submission.failures),
            submission.doubts[doubts:],
        )
        with self._path.open("ab") as file:
            # The break comes first, to end a line that a power cut left unfinished.
            file.write(b"\n" * bool(self._lines) + _ENTRY.dump_json(entry))
        self._lines += 1

    def forget_unused(self) -> None:
        if self._lines != len(self._used):
            aside = self._path.with_suffix(".novo")
            aside.write_bytes(b"\n".join(map(_ENTRY.dump_json, self._used.values())))
            aside.replace(self._path)

    def _key(self, ticket: Ticket) -> str:
        try:
            content = hashlib.sha256(ticket.file.read()).hexdigest()
        except CourseError:
            return ""
        collection = ticket.collection.part(ticket.part)
        if collection not in self._digests:
            self._digests[collection] = collection.digest()
        task = self._digests[collection], ticket.part, ticket.exercises, ticket.labels
        return digest_of([self._conditions, task, content])


def _is_final(submission: Submission) -> bool:
    """A step that passed a limit may not pass it on another day."""
    all_marked = len(submission.marks) == len(submission.results)
    return submission.situation == "corrigida" and all_marked and not submission.hit_a_limit
