"""A cell that a service or the Stop button cut short goes on from there when it is run again.

This is no cache. A reply serves only the same cell, asking the same model the same thing, and only
once: a question asked three times gets three replies. A cell that ends leaves nothing behind.
"""

import asyncio
import json
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader import settings
from grader.errors import innermost
from grader.model import origin, waiting
from grader.model.matching import short_digest
from grader.model.refusals import LiveError
from grader.model.wire import Json

_FORMAT = 1
_KEPT_SECONDS = 7 * 24 * 3600


class CellRun:
    """The replies of one run of a cell, and those that its last run left."""

    def __init__(self, execution: Any) -> None:
        self.execution = execution
        self._path = (
            settings.data_folder() / "retomadas" / f"{short_digest(execution.info.raw_cell)}.json"
        )
        self._left = _read(self._path)
        self._received: list[tuple[str, Json]] = []
        self._reused = False

    def reuse(self, question: object) -> Json | None:
        wanted = short_digest(question)
        with _lock:
            found = next((each for each in self._left if each[0] == wanted), None)
            if not found:
                return None
            self._left.remove(found)
            self._received.append(found)
            first, self._reused = not self._reused, True
        if first:
            waiting.tell(
                "Esta célula tinha parado no meio. Reaproveito as respostas que o modelo já deu "
                f"a ela ({len(self._left) + 1}) e pergunto só o que falta. Para perguntar tudo de "
                "novo, rode-a outra vez depois que terminar."
            )
        return found[1] | {"model": origin.reused_label(found[1]["model"])}

    def keep(self, question: object, completion: Json) -> None:
        self._received.append((short_digest(question), completion))

    def end(self, cut_short: bool) -> None:
        replies = self._received + self._left
        # With no place to keep them, the next run merely asks again.
        with suppress(OSError):
            if not (cut_short and replies):
                self._path.unlink(missing_ok=True)
                return
            settings.write_whole(self._path, json.dumps({"formato": _FORMAT, "respostas": replies}))
            print(
                f"Guardei as respostas recebidas até aqui ({len(replies)}). Rode esta célula de "
                "novo, sem mudá-la, e ela continua de onde parou."
            )


_lock = threading.Lock()
_current: CellRun | None = None


def cell_run() -> CellRun | None:
    """None when no cell is running."""
    global _current
    shell = settings.running_shell()
    if not (execution := shell and shell.displayhook.exec_result):
        return None
    with _lock:
        if _end_of_cell not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", _end_of_cell)
        if not _current or _current.execution is not execution:
            _current = CellRun(execution)
        return _current


def _end_of_cell(_: object) -> None:
    global _current
    run, _current = _current, None
    if run:
        error = innermost(run.execution.error_in_exec)
        run.end(isinstance(error, LiveError | KeyboardInterrupt | asyncio.CancelledError))


def _read(path: Path) -> list[tuple[str, Json]]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        for other in path.parent.glob("*.json"):
            if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                other.unlink()
        stored = json.loads(path.read_bytes())
        if stored["formato"] == _FORMAT:
            return [(digest, dict(completion)) for digest, completion in stored["respostas"]]
    return []
