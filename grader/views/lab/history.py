"""The live measurements, finished or not, kept beside the progress in `laboratorio.json`."""

import json
import time
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock
from pydantic import BaseModel

from grader import settings
from grader.progress import store
from grader.views.lab.measurement import Measurement

_LOCK_SECONDS = 3


class _Stored(BaseModel):
    formato: Literal[1] = 1
    medicoes: dict[str, Measurement]


class History:
    """`measurements` has each under an id, oldest first. No trouble with the file stops the lab."""

    def __init__(self) -> None:
        self.measurements: dict[str, Measurement] = {}
        self.trouble = ""
        self.refresh()

    def refresh(self) -> None:
        if _path().is_file():
            self.save()

    def save(self) -> None:
        """Also takes in what other open labs have stored."""
        path = _path()
        unwritable = f"Não consigo gravar em `{path.parent}`: os testes somem ao fechar."
        if self.trouble == unwritable:
            self.trouble = ""
        try:
            settings.make_folder(path.parent)
            with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                if (stored := self._read(path)) is None:
                    return
                for name, theirs in stored.items():
                    ours = self.measurements.setdefault(name, theirs)
                    ours.picks = theirs.picks | ours.picks
                whole = _Stored(medicoes=self.measurements).model_dump()
                settings.write_whole(path, json.dumps(whole))
        except OSError:
            self.trouble = unwritable

    def _read(self, path: Path) -> dict[str, Measurement] | None:
        """None if the file is a newer release's, and must stay as it is."""
        content: Any = {}
        try:
            content = json.loads(path.read_bytes())
            return _Stored.model_validate(content).medicoes
        except FileNotFoundError:
            return {}
        except ValueError:
            match content:
                case {"formato": int(number)} if number > 1:
                    self.trouble = f"`{path}` é de uma versão mais nova do curso: não gravo nele."
                    return None
            aside = path.rename(path.with_suffix(f".{time.time_ns()}.danificado"))
            self.trouble = f"Não consegui ler os testes antigos. O arquivo ficou em `{aside}`."
            return {}


def _path() -> Path:
    return store.current().path.with_name("laboratorio.json")
