"""The learner's own copy of the lessons.

The folder remembers a digest of every lesson version that was put in it. A file with one of those
digests holds none of the learner's work, and only such a file is ever replaced.
"""

import hashlib
import itertools
import json
from pathlib import Path

from grader.errors import CourseError
from grader.notebooks.files import folder
from grader.settings import write_whole

RECORD = ".aulas.json"
_FORMAT = 1


def deliver(workspace: Path) -> list[str]:
    """Copy the lessons there, and return what to tell the learner."""
    if workspace.resolve() in (folder("lessons").resolve(), folder("solutions").resolve()):
        raise CourseError(f"{workspace} guarda os originais do curso. Escolha outra pasta.")
    if workspace.is_file():
        raise CourseError(f"{workspace} é um arquivo. Indique uma pasta, nova ou já existente.")
    try:
        workspace.mkdir(parents=True, exist_ok=True)
        return _deliver(workspace)
    except OSError as error:
        raise CourseError(
            f"Não consegui usar {error.filename or workspace} ({error.strerror}). "
            "Escolha uma pasta em que você possa gravar."
        ) from None


def _deliver(workspace: Path) -> list[str]:
    delivered = _read_record(workspace / RECORD)
    copied, news = 0, []
    for lesson in sorted(folder("lessons").glob("*.ipynb")):
        content, target = lesson.read_bytes(), workspace / lesson.name
        if not target.exists():
            target.write_bytes(content)
            copied += 1
        elif (present := target.read_bytes()) != content:
            if _digest(present) in delivered:
                target.write_bytes(content)
                news.append(f"{target.name}: atualizada.")
            elif _digest(content) not in delivered:
                beside = _place_beside(target, content, delivered)
                beside.write_bytes(content)
                news.append(f"{target.name}: a sua ficou como está; a nova é {beside.name}.")
        delivered.add(_digest(content))
    write_whole(workspace / RECORD, json.dumps({"format": _FORMAT, "digests": sorted(delivered)}))
    if copied:
        news.insert(0, "1 aula copiada." if copied == 1 else f"{copied} aulas copiadas.")
    return [*news, f"Suas aulas estão em {workspace.resolve()}"]


def _place_beside(target: Path, content: bytes, delivered: set[str]) -> Path:
    replaceable = delivered | {_digest(content)}
    places = (
        target.with_stem(f"{target.stem}_nova{number if number > 1 else ''}")
        for number in itertools.count(1)
    )
    return next(p for p in places if not p.exists() or _digest(p.read_bytes()) in replaceable)


def _read_record(path: Path) -> set[str]:
    try:
        return set(map(str, json.loads(path.read_bytes())["digests"]))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        # With no record every file counts as the learner's work, which loses nothing.
        return set()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
