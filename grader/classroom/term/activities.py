"""The term's activities: a folder of `entregas/` each, with its rule, its files and its sheet."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from grader.activities import open_collection
from grader.activities.proof import in_an_empty_folder
from grader.classroom.reading.files import File, list_files
from grader.classroom.reading.sheet import NotASheet, Sheet, WhichColumn, read_sheet
from grader.classroom.reading.students import clues_in_paths
from grader.classroom.term.policy import NAME, ActivityPolicy, Policy, activity_key, suggestion
from grader.course import COURSE
from grader.engine.collection import Collection
from grader.engine.lesson import Lesson
from grader.errors import CourseError

FOLDER = "entregas"
_OR_MANUAL = "Se é você quem dá a nota, escreva `manual = true`."
_LITTER = re.compile(r"[.~].*|desktop\.ini|thumbs\.db|__macosx", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Assessment:
    """One of the term's activities: a lesson, a teacher's notebook, an exam or a manual grade."""

    # Its folder's or, if it is manual, its section's.
    name: str
    rule: ActivityPolicy
    # A manual activity has none.
    collection: Collection | None
    # The course's lesson, where it has no source of its own.
    lesson: str | None
    files: Sequence[File]
    sheet: Sheet | None

    @property
    def title(self) -> str:
        return self.content.title if self.collection else "Avaliação do professor"

    @property
    def content(self) -> Lesson:
        assert self.collection, "a manual activity has no exercises"
        return self.collection.lesson(self.lesson or self.collection.lesson_numbers()[0])


def find_activities(term: Path, policy: Policy, stack: ExitStack) -> list[Assessment]:
    """The lessons in their order, then the teacher's own, and last the manual ones."""
    folders = _folders(term / FOLDER)
    activities = []
    for key, rule in policy.rules.items():
        if rule.manual:
            folders.pop(key, None)
            activities.append(Assessment(rule.section, rule, None, None, [], None))
        elif key not in folders and not rule.source and key not in COURSE.lesson_numbers():
            raise policy.error(
                ["atividades", rule.section],
                f"`{rule.section}` não é uma aula do curso nem tem `fonte`. "
                f"{suggestion(key, list(folders))} {_OR_MANUAL}",
            )
    activities += [_activity(term, folder, policy, stack) for folder in folders.values()]
    return sorted(activities, key=lambda a: (a.rule.manual, not a.lesson, _in_order(a.name)))


def _in_order(name: str) -> str:
    return re.sub(r"\d+", lambda found: found[0].zfill(9), activity_key(name))


def _folders(parent: Path) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    for path in sorted(parent.iterdir()) if parent.is_dir() else []:
        if _LITTER.fullmatch(path.name):
            continue
        if not path.is_dir():
            raise CourseError(
                f"Não sei de que atividade é {path}. Ponha-o na pasta dela, como {parent / '02'}."
            )
        if (twin := folders.setdefault(activity_key(path.name), path)) != path:
            raise CourseError(f"{twin} e {path} são a mesma atividade. Junte as duas pastas.")
    if not folders:
        raise CourseError(
            f"Ainda não há entregas. Crie uma pasta por atividade, como {parent / '02'}, e ponha "
            "nela os zips ou os notebooks."
        )
    return folders


def _activity(term: Path, folder: Path, policy: Policy, stack: ExitStack) -> Assessment:
    key = activity_key(folder.name)
    rule = policy.rules.get(key, ActivityPolicy())
    if not rule.source and key not in COURSE.lesson_numbers():
        raise CourseError(
            f"{folder} não tem o número de uma aula do curso. Renomeie a pasta ou, se a atividade "
            f'é sua, escreva em {policy.path}:\n[atividades."{folder.name}"]\n'
            f'fonte = "o notebook da atividade ou a pasta da prova"\n{_OR_MANUAL}'
        )
    collection, lesson = (_source(term, rule, policy), None) if rule.source else (COURSE, key)
    sheets = _sheets(folder, rule)
    files = list_files(folder, [path.resolve() for path in sheets], stack)
    sheet = next(iter(sheets.values()), None)
    activity = Assessment(folder.name, rule, collection, lesson, files, sheet)
    with in_an_empty_folder():  # A teacher's declarations run here.
        exercises = [each.id for each in activity.content.exercises]
    _check_withdrawn(rule, exercises, policy)
    return activity


def _source(term: Path, rule: ActivityPolicy, policy: Policy) -> Collection:
    try:
        return open_collection(term / rule.source)
    except CourseError as error:
        raise policy.error(["atividades", rule.section, "fonte"], str(error)) from None


def _check_withdrawn(rule: ActivityPolicy, known: list[str], policy: Policy) -> None:
    keys = ["atividades", rule.section, "anular"]
    for name in rule.withdrawn:
        if name not in known:
            raise policy.error(keys, f"a atividade não tem `{name}`. {suggestion(name, known)}")
    if rule.withdrawn and set(known) <= set(rule.withdrawn):
        raise policy.error(keys, "não sobra nenhum exercício. Para tirá-la da média: `peso = 0`.")


def may_be_a_sheet(path: str) -> bool:
    """A table of the teacher's, at the top of an activity's folder. A student's never is."""
    is_a_table = "/" not in path and path.lower().endswith((".csv", ".xlsx", ".xls", ".ods"))
    return is_a_table and not _LITTER.fullmatch(path) and not clues_in_paths([path])[path].label


def _sheets(folder: Path, rule: ActivityPolicy) -> dict[Path, Sheet]:
    sheets = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() == ".csv" and may_be_a_sheet(path.name):
            try:
                with suppress(NotASheet):
                    sheets[path] = read_sheet(path, rule.column)
            except WhichColumn as error:
                how = f'em {NAME}, com `coluna = "…"` abaixo de `[atividades."{folder.name}"]`,'
                raise CourseError(f"{path}: {error.asking(how)}") from None
            except CourseError as error:
                said = str(error)
                raise CourseError(said if str(path) in said else f"{path}: {said}") from None
    if len(sheets) > 1:
        names = " e ".join(path.name for path in sheets)
        raise CourseError(f"{folder} tem mais de uma planilha de notas: {names}. Deixe só uma.")
    return sheets
