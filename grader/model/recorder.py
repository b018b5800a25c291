"""Record mode: replays what is already recorded and asks a real model for the rest.

A question has one reply in the whole course. Each lesson that asks it keeps its own copy, so no
lesson depends on another's file, and none replaces a reply that another holds.
"""

import asyncio
import os
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import platformdirs
from filelock import FileLock

from grader.errors import CourseError
from grader.model import archive, wire
from grader.model.archive import Recording
from grader.model.matching import Fingerprint, fingerprint
from grader.model.replay import last_reply_position, notice
from grader.model.transport import Model
from grader.model.wire import Completion, Json
from grader.settings import APP_NAME

MODE_VARIABLE = "GRADER_GRAVAR"
DRAFT = "rascunho"
# A reply about what these tools returned could never be replayed.
_CLOCKS = {"get_time"}


@dataclass(frozen=True)
class Take:
    """One run of a lesson. `log` lists the digests of the recordings it has used."""

    lesson: str
    log: Path
    fresh: bool

    def environment(self) -> dict[str, str]:
        return {
            MODE_VARIABLE: self.lesson,
            "GRADER_GRAVAR_USADAS": str(self.log),
            "GRADER_GRAVAR_DO_ZERO": "1" if self.fresh else "",
        }

    @classmethod
    def from_environment(cls) -> "Take | None":
        if os.environ[MODE_VARIABLE] == DRAFT:
            return None
        if "GRADER_GRAVAR_USADAS" not in os.environ:
            raise CourseError(
                f"Use {MODE_VARIABLE}={DRAFT} para testar perguntas, ou `grader autor gravar` "
                "para gravar uma aula."
            )
        log, fresh = os.environ["GRADER_GRAVAR_USADAS"], os.environ.get("GRADER_GRAVAR_DO_ZERO")
        return cls(os.environ[MODE_VARIABLE], Path(log), bool(fresh))

    def used(self) -> list[str]:
        return list(dict.fromkeys(self.log.read_text(encoding="utf-8").split()))

    def keep(self, recording: Recording) -> None:
        path = archive.lesson_file(self.lesson)
        with _lock(f"aula-{self.lesson}"):
            kept = {r.fingerprint: r for r in archive.read(path)}
            if kept.get(recording.fingerprint) != recording:
                archive.write(path, (kept | {recording.fingerprint: recording}).values())
            with self.log.open("a", encoding="utf-8") as log:
                log.write(recording.fingerprint.digest + "\n")

    def drop_unused(self) -> list[Recording]:
        path = archive.lesson_file(self.lesson)
        with _lock(f"aula-{self.lesson}"):
            recorded = {r.fingerprint.digest: r for r in archive.read(path)}
            kept = [recorded[digest] for digest in self.used()]
            archive.write(path, kept)
        return kept


class Recorder:
    """With no `take`, replies go only to the drafts: a cache that later takes draw on."""

    def __init__(self, real: Model, take: Take | None) -> None:
        self._real = real
        self._take = take

    def answer(self, request: Json) -> Completion:
        if _reads_a_clock(request["messages"]):
            return notice(request)
        wanted = fingerprint(request)
        # Held while the model answers, so that two lessons recorded at once get the same reply.
        with _lock(wanted.digest):
            recording = self._known(wanted) or self._ask(request, wanted)
            if self._take:
                self._take.keep(recording)
        return recording.answer()

    async def answer_async(self, request: Json) -> Completion:
        return await asyncio.to_thread(self.answer, request)

    def _known(self, wanted: Fingerprint) -> Recording | None:
        files = archive.lesson_files()
        drafts = [r for r in archive.read(_draft_file(wanted)) if r.model == self._real.name]
        if self._take and self._take.fresh and wanted.digest not in self._take.used():
            files = [path for path in files if path != archive.lesson_file(self._take.lesson)]
            drafts = []
        known = [recording for path in files for recording in archive.read(path)] + drafts
        return next((recording for recording in known if recording.fingerprint == wanted), None)

    def _ask(self, request: Json, wanted: Fingerprint) -> Recording:
        transient = ("model", "stream", "stream_options")
        asked = {"temperature": 0} | {k: v for k, v in request.items() if k not in transient}
        # Always streamed, so that any recording can be replayed in its real pieces.
        streaming = {"stream": True, "stream_options": {"include_usage": True}}
        got = wire.read_event_stream("", self._real.post(asked | streaming).read())
        today = date.today().isoformat()
        recording = Recording(
            self._real.name, today, asked, got.message, got.finish_reason, got.usage, got.pieces
        )
        archive.write(_draft_file(wanted), [recording])
        return recording


def _reads_a_clock(messages: list[Json]) -> bool:
    calls = messages[last_reply_position(messages)].get("tool_calls") or []
    return messages[-1]["role"] == "tool" and any(c["function"]["name"] in _CLOCKS for c in calls)


def drafts_folder() -> Path:
    return platformdirs.user_cache_path(APP_NAME, appauthor=False) / "rascunhos"


def _draft_file(wanted: Fingerprint) -> Path:
    return drafts_folder() / f"{wanted.digest}.jsonl"


def _lock(name: str) -> FileLock:
    drafts_folder().mkdir(parents=True, exist_ok=True)
    return FileLock(drafts_folder() / f"{name}.lock")
