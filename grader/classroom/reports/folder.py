"""The output folder. Every file is written aside, then moved in; only our own are replaced."""

import json
import os
import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.classroom.records import Classroom, Submission, best
from grader.classroom.reports import pages, tables
from grader.classroom.reports.sheet import Filled
from grader.errors import CourseError

GRADES = "notas.json"
TABLE = "notas.csv"
REPORT = "relatorio.html"
SHEET = "planilha_preenchida.csv"
MOODLE_ZIP = "devolutivas_moodle.zip"
_NAMES = (TABLE, REPORT, SHEET, MOODLE_ZIP, GRADES)
_PAGE = re.compile(rf"{pages.FOLDER}/aula-[\w-]+\.html")


def targets(path: Path) -> list[Path]:
    return [path.resolve() / name for name in (*_NAMES, pages.FOLDER)]


class Folder:
    def __init__(self, path: Path, inputs: Sequence[Path]) -> None:
        """Refuses now, before any grading, whatever would lose a file later."""
        self.path = path
        self._earlier = self._written_earlier()
        for source in inputs:
            real = source.resolve()
            if any(map(real.is_relative_to, targets(path))):
                raise CourseError(f"Os relatórios iriam por cima de {source}. Use outra --saida.")
        for name in _NAMES:
            self._refuse_if_foreign(name)
        try:
            (path / pages.FOLDER).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
            for name in self._earlier.intersection(_NAMES):
                with suppress(FileNotFoundError):
                    (path / name).open("r+b").close()
        except OSError as error:
            raise self._unwritable(error) from None

    def _written_earlier(self) -> set[str]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            earlier = json.loads((self.path / GRADES).read_bytes())
            names = [*earlier["gerados"], *(each["devolutiva"] for each in earlier["entregas"])]
            return {name for name in names if name in _NAMES or _PAGE.fullmatch(name)}
        return set()

    def _refuse_if_foreign(self, name: str) -> None:
        if name not in self._earlier and os.path.lexists(self.path / name):
            raise CourseError(
                f"{self.path / name} já existe e não saiu da última correção. Mova-o ou use outra "
                "--saida."
            )

    def _unwritable(self, error: OSError) -> CourseError:
        return CourseError(
            f"Não consegui escrever em {error.filename or self.path} ({error.strerror}). Feche o "
            "arquivo, se estiver aberto no Excel, ou use outra --saida."
        )

    def write(self, classroom: Classroom, sheet: Filled | None) -> list[str]:
        """Returns the names of the files, the feedback pages aside."""
        try:
            with tempfile.TemporaryDirectory(prefix=".escrevendo-", dir=self.path) as aside:
                page_names, names = _render(Path(aside), classroom, sheet)
                # The list of what is ours goes in first, so that a rerun after a crash is let in.
                for name in [*reversed(names), *page_names]:
                    os.replace(Path(aside, name), self.path / name)
            for name in self._earlier.difference(names, page_names):
                (self.path / name).unlink(missing_ok=True)
        except OSError as error:
            raise self._unwritable(error) from None
        return names


def _render(aside: Path, classroom: Classroom, sheet: Filled | None) -> tuple[list[str], list[str]]:
    page_names = pages.page_names(classroom.submissions)
    (aside / pages.FOLDER).mkdir()
    for submission, name in zip(classroom.submissions, page_names, strict=True):
        (aside / name).write_bytes(pages.feedback(submission))
    (aside / TABLE).write_bytes(tables.as_csv(classroom))
    notices = sheet.notices if sheet else []
    (aside / REPORT).write_bytes(pages.report(classroom, page_names, notices))
    if sheet:
        (aside / SHEET).write_bytes(sheet.content)
    _zip_for_moodle(aside, classroom.submissions, page_names)
    names = [name for name in _NAMES if name == GRADES or (aside / name).exists()]
    (aside / GRADES).write_bytes(tables.as_json(classroom, page_names, names))
    return page_names, names


def _zip_for_moodle(aside: Path, submissions: list[Submission], page_names: list[str]) -> None:
    page_of = dict(zip(map(id, submissions), page_names, strict=True))
    students = defaultdict(list)
    for each in submissions:
        if each.student.lms == "moodle":
            students[each.student.number].append(each)
    if not students:
        return
    with zipfile.ZipFile(aside / MOODLE_ZIP, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, own in students.items():
            folder = f"{own[0].student.name}_{number}_assignsubmission_file_"
            # The page of the grade that counts comes first, and the others go with it.
            top = best(own) or own[0]
            for at, each in enumerate(sorted(own, key=lambda each: each is not top), 1):
                name = "feedback.html" if at == 1 else f"feedback_{at}.html"
                archive.write(aside / page_of[id(each)], f"{folder}/{name}")
