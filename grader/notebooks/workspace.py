"""The learner's own copy of the lessons.

The folder remembers a digest of every lesson version that was put in it. A file with one of those
digests holds none of the learner's work, nor does a copy that was cut short. Only such files are
ever replaced.
"""

import hashlib
import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.errors import CourseError, cause_of
from grader.notebooks.files import folder
from grader.notebooks.handout import Handout, read_handout
from grader.settings import write_whole

RECORD = ".aulas.json"
_FORMAT = 1
_COPIED = "copiada"


@dataclass(frozen=True)
class Delivery:
    """What to tell the learner."""

    news: list[str]
    troubles: list[str]


def deliver(
    workspace: Path, outdated: Callable[[str, Handout | None], str] = lambda *_: ""
) -> Delivery:
    """`outdated` says, by a lesson's number and record, why that edition no longer runs."""
    if workspace.resolve() in (folder("lessons").resolve(), folder("solutions").resolve()):
        raise CourseError(f"{workspace} guarda os originais do curso. Escolha outra pasta.")
    if workspace.is_file():
        raise CourseError(f"{workspace} é um arquivo. Indique uma pasta, nova ou já existente.")
    try:
        workspace.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CourseError(f"{_trouble(workspace, error)} Escolha outra pasta.") from None
    delivered = _read_record(workspace / RECORD)
    copied, news, warnings, troubles = 0, [], [], []
    for lesson in sorted(folder("lessons").glob("*.ipynb")):
        try:
            change = _deliver_one(lesson.read_bytes(), workspace / lesson.name, delivered)
            warnings += _warning(workspace / lesson.name, outdated)
        except OSError as error:
            troubles.append(_trouble(lesson.name, error))
            continue
        if change == _COPIED:
            copied += 1
        elif change:
            news.append(f"{lesson.name}: {change}.")
    record = json.dumps({"format": _FORMAT, "digests": sorted(delivered)})
    try:
        write_whole(workspace / RECORD, record)
    except OSError as error:
        troubles.append(_trouble(RECORD, error))
    if copied:
        news.insert(0, "1 aula copiada." if copied == 1 else f"{copied} aulas copiadas.")
    return Delivery([*news, f"Suas aulas estão em {workspace.resolve()}", *warnings], troubles)


def _deliver_one(content: bytes, target: Path, delivered: set[str]) -> str | None:
    """Returns what changed, if anything did."""
    change = None
    if not target.exists():
        change = _COPIED
    elif (present := target.read_bytes()) != content:
        if _digest(present) in delivered or content.startswith(present):
            change = "atualizada"
        elif _digest(content) not in delivered:
            target = _place_beside(target, content, delivered)
            change = f"a sua ficou como está; a nova é {target.name}"
    if change:
        write_whole(target, content.decode())
    delivered.add(_digest(content))
    return change


def _warning(kept: Path, outdated: Callable[[str, Handout | None], str]) -> list[str]:
    """Given on every run: the old notebook stops at an import, before the course can speak."""
    handout = read_handout(kept.read_text(encoding="utf-8", errors="replace"))
    if not handout or not (reason := outdated(handout.lesson, handout)):
        return []
    beside = max((path.name for path in kept.parent.glob(f"{kept.stem}_nova*.ipynb")), default="")
    step = f"Continue em {beside}" if beside else "Renomeie-o e repita o comando, para ter a nova"
    return [f"Atenção: {kept.name} não roda mais, pois {reason} {step}; o seu progresso fica."]


def _trouble(place: Path | str, error: OSError) -> str:
    return f"Não consegui gravar {place}: {cause_of(error)}."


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
    except (OSError, ValueError, KeyError, TypeError):
        # With no record every file counts as the learner's work, which loses nothing.
        return set()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
