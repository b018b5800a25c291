"""The recordings on disk: a file per lesson, a line per reply."""

import functools
import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from grader.model.matching import Fingerprint, fingerprint, opening
from grader.model.origin import recorded_label
from grader.model.wire import Completion, Json
from grader.settings import write_whole

FOLDER = Path(__file__).parent / "recordings"


@dataclass(frozen=True)
class Recording:
    model: str
    date: str
    request: Json
    message: Json
    finish_reason: str
    usage: Json | None
    pieces: list[int]

    @functools.cached_property
    def fingerprint(self) -> Fingerprint:
        return fingerprint(self.request)

    @functools.cached_property
    def opening(self) -> str:
        return opening(self.request)

    def answer(self, same_descriptions: bool = True) -> Completion:
        label = recorded_label(self.model, date.fromisoformat(self.date), same_descriptions)
        return Completion(label, self.message, self.finish_reason, self.usage, self.pieces)


def lesson_file(lesson: str) -> Path:
    return FOLDER / f"{lesson}.jsonl"


def lesson_files() -> list[Path]:
    return sorted(FOLDER.glob("*.jsonl"))


def read(path: Path) -> tuple[Recording, ...]:
    try:
        status = path.stat()
    except FileNotFoundError:
        return ()
    return _parse(path, (status.st_ino, status.st_mtime_ns, status.st_size))


def write(path: Path, recordings: Iterable[Recording]) -> None:
    lines = [
        json.dumps({name: getattr(r, name) for name in r.__dataclass_fields__}, ensure_ascii=False)
        for r in recordings
    ]
    if not lines:
        path.unlink(missing_ok=True)
        return
    write_whole(path, "\n".join(lines) + "\n")
    path.chmod(0o644)


@functools.lru_cache(maxsize=64)
def _parse(path: Path, version: tuple[int, ...]) -> tuple[Recording, ...]:
    return tuple(Recording(**json.loads(line)) for line in path.read_bytes().splitlines())
