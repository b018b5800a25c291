"""The output folder. It changes whole or not at all, and what a run replaces is kept."""

import itertools
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from grader.classroom.records import Classroom
from grader.classroom.reports import pages, stored
from grader.classroom.reports.contents import GRADES, NAMES, GradedClass, render
from grader.classroom.reports.merging import Merger
from grader.classroom.reports.stored import Stored
from grader.errors import CourseError, cause_of

REPLACED = "anteriores"
SET_ASIDE = "incompletas"
_WRITING = ".escrevendo"
LOCK = ".trava"
_PAGE = re.compile(rf"{pages.FOLDER}/aula-[\w-]+\.html")


@dataclass(frozen=True)
class Written:
    folder: Path
    names: list[str]
    remarks: list[str]
    # All that the reports show, with the earlier results that stand.
    classroom: Classroom


def targets(path: Path) -> list[Path]:
    ours = (*NAMES, pages.FOLDER, REPLACED, SET_ASIDE, _WRITING, LOCK)
    return [path.resolve() / name for name in ours]


class Folder:
    def __init__(self, path: Path, inputs: Sequence[Path]) -> None:
        """Refuses now, before any grading, whatever would keep the results from being written."""
        self.path = path
        overwritten = [path.resolve() / name for name in (*NAMES, pages.FOLDER)]
        for source in inputs:
            if any(map(source.resolve().is_relative_to, overwritten)):
                raise CourseError(f"Os relatórios iriam por cima de {source}. Use outra --saida.")
        try:
            (path / pages.FOLDER).mkdir(parents=True, exist_ok=True)
            for folder in (path, path / pages.FOLDER):
                tempfile.TemporaryFile(dir=folder).close()
            with FileLock(path / LOCK):
                self.found = self._earlier()
                for name in set(self.found.names).intersection(NAMES):
                    with suppress(FileNotFoundError):
                        (path / name).open("r+b").close()
        except OSError as error:
            raise CourseError(self._unwritable(error)) from None

    def write(self, run: GradedClass) -> Written:
        try:
            # Held only to write, so two runs both finish, and the later adds to the earlier.
            with FileLock(self.path / LOCK):
                earlier = self._earlier()
                unfinished = run.classroom.unfinished
                if unfinished and Merger(earlier.classroom, run.classroom).touches_earlier:
                    return self._set_aside(run, "Os resultados anteriores ficaram como estavam.")
                return self._update(run, earlier)
        except (OSError, CourseError) as error:
            trouble = self._unwritable(error) if isinstance(error, OSError) else str(error)
        with suppress(OSError):
            trouble += f" As notas desta correção ficaram em {self._set_aside(run).folder}."
        raise CourseError(trouble)

    def _earlier(self) -> Stored:
        earlier = Stored()
        try:
            with suppress(FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
                earlier = stored.load((self.path / GRADES).read_bytes())
        except stored.NewerFormat:
            raise CourseError(
                f"{self.path / GRADES} é de uma versão mais nova do curso. Atualize o curso ou "
                "use outra --saida."
            ) from None
        for name in NAMES:
            if name not in earlier.names and os.path.lexists(self.path / name):
                raise CourseError(
                    f"{self.path / name} já existe e não saiu da última correção. Mova-o ou use "
                    "outra --saida."
                )
        return earlier

    def _unwritable(self, error: OSError) -> str:
        return f"{unwritable(error, self.path)}, ou use outra --saida."

    def _set_aside(self, run: GradedClass, *remarks: str) -> Written:
        contents = render(run, Stored())
        folder = _dated_folder(self.path / SET_ASIDE)
        _write_all(folder, contents.files.items())
        return Written(
            folder, list(contents.files), [*contents.remarks, *remarks], contents.classroom
        )

    def _update(self, run: GradedClass, earlier: Stored) -> Written:
        contents = render(run, earlier)
        ours = {n for n in earlier.names + earlier.pages if n in NAMES or _PAGE.fullmatch(n)}
        # The list of what is ours goes first, so that a rerun after a power cut is let in.
        names = [GRADES, *sorted(ours.union(contents.files) - {GRADES, *contents.kept_pages})]
        replaced, archive = change(self.path, {name: contents.files.get(name) for name in names})
        remarks = list(contents.remarks)
        if replaced:
            remarks.append(f"Os arquivos que esta correção trocou estão em {archive}.")
            if edited := [n for n, old in replaced.items() if _was_edited(n, old, earlier)]:
                remarks.append(f"Entre eles há arquivos que você editou: {', '.join(edited)}.")
        return Written(self.path, list(contents.files), remarks, contents.classroom)


def change(folder: Path, files: Mapping[str, bytes | None]) -> tuple[dict[str, bytes], Path]:
    """All the files, in order, or none. None removes one.

    Returns what was in those that changed and, if there were any, the folder that now has them.
    """
    before = {n: (folder / n).read_bytes() for n in files if (folder / n).is_file()}
    changes = {name: new for name, new in files.items() if new != before.get(name)}
    replaced = {name: before[name] for name in changes if name in before}
    archive = _dated_folder(folder / REPLACED) if replaced else folder / REPLACED
    try:
        _write_all(archive, replaced.items())
        _swap(folder, changes, archive)
    except OSError:
        with suppress(OSError):
            if replaced and all((folder / n).read_bytes() == old for n, old in replaced.items()):
                shutil.rmtree(archive)
        raise
    return replaced, archive


def _swap(folder: Path, changes: dict[str, bytes | None], archive: Path) -> None:
    """On a failure, the files already changed come back from `archive`."""
    aside, done = folder / _WRITING, []
    try:
        _write_all(aside, ((name, new) for name, new in changes.items() if new is not None))
        for name, new in changes.items():
            if new is None:
                (folder / name).unlink()
            else:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                os.replace(aside / name, folder / name)
            done.append(name)
    except OSError:
        for name in done:
            if (archive / name).exists():
                os.replace(archive / name, folder / name)
            else:
                (folder / name).unlink()
        raise
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def unwritable(error: OSError, folder: Path) -> str:
    return (
        f"Não consegui escrever em {error.filename2 or error.filename or folder} "
        f"({cause_of(error)}). Feche o arquivo, se estiver aberto no Excel, e confira as permissões"
    )


def _was_edited(name: str, content: bytes, earlier: Stored) -> bool:
    if name == GRADES:
        return earlier.edited
    return bool(earlier.digests) and earlier.digests.get(name) != stored.digest(content)


def _write_all(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _dated_folder(parent: Path) -> Path:
    now = time.strftime("%Y-%m-%d_%Hh%Mm%S")
    paths = (parent / (f"{now}_{n}" if n > 1 else now) for n in itertools.count(1))
    folder = next(path for path in paths if not os.path.lexists(path))
    folder.mkdir(parents=True)
    return folder
