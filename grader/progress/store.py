"""Keeping the marks in a folder. No trouble with that folder ever stops a lesson."""

import functools
import os
import socket
import time
from pathlib import Path

from grader import settings
from grader.progress.marks import Damaged, FromNewerRelease, Marks, parse

FILE_NAME = "progresso.json"
_LOCK_SECONDS = 3
MOUNT_DRIVE = "`from grader import guardar_no_drive; guardar_no_drive()`"


def file_in(folder: Path) -> Path:
    # A file for each machine, because no lock reaches from one Colab machine to another.
    return folder / (
        f"progresso-{socket.gethostname()}.json" if settings.drive_root(folder) else FILE_NAME
    )


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        # All that this process has seen, so that a write that failed is made good by the next.
        self.marks = Marks()
        self.trouble = ""

    def add(self, marks: Marks) -> None:
        self.marks |= marks
        if settings.in_a_closed_drive(self.path):
            self.trouble = f"O Google Drive não está aberto neste notebook: rode {MOUNT_DRIVE}."
            return
        try:
            if not self._all_stored():
                self._write()
            self.trouble = ""
        except OSError:
            self.trouble = f"Não consigo gravar em {self.path.parent}."
        except FromNewerRelease as error:
            self.trouble = str(error)

    def load(self) -> Marks:
        """With every `progresso*.json` of the folder: other machines' files and sync copies."""
        found = Marks()
        for path in sorted(self.path.parent.glob("progresso*.json")):
            try:
                found |= self._read(path)
            except (OSError, Damaged, FromNewerRelease):
                continue  # `add` reports on our own file; the others are not ours to mend.
        self.add(found)
        return self.marks

    def warning(self) -> str:
        return self.trouble and f"Atenção: o progresso não está sendo salvo. {self.trouble}"

    def set_aside(self) -> list[Path]:
        return sorted(self.path.parent.glob("progresso*.danificado"))

    def _all_stored(self) -> bool:
        try:
            stored = self._read(self.path)
        except Damaged:
            return False
        return self.marks | stored == stored

    def _write(self) -> None:
        from filelock import FileLock

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
            try:
                self.marks |= self._read(self.path)
            except Damaged:
                self.path.rename(self.path.with_suffix(f".{time.time_ns()}.danificado"))
            settings.write_whole(self.path, self.marks.to_text())

    @staticmethod
    def _read(path: Path) -> Marks:
        try:
            return parse(path.read_bytes(), path.name)
        except FileNotFoundError:
            return Marks()


def current() -> Store:
    return _store_for(os.environ.get("GRADER_PASTA"))


# Keyed by the variable, because on Colab finding the folder asks the browser for a secret.
@functools.cache
def _store_for(variable: str | None) -> Store:
    return Store(file_in(settings.data_folder()))
