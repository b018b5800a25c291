"""The files of the output folder: one run's results, and those that it leaves standing."""

from dataclasses import dataclass

from grader.classroom.records import Classroom, Skipped, Submission
from grader.classroom.reports import moodle, pages, stored, tables
from grader.classroom.reports.sheet import Filled
from grader.classroom.reports.stored import Stored
from grader.classroom.reports.summary import LessonSummary, summarise
from grader.engine.collection import Collection

GRADES = stored.NAME
TABLE = "notas.csv"
REPORT = "relatorio.html"
SHEET = "planilha_preenchida.csv"
MOODLE_ZIP = "devolutivas_moodle.zip"
NAMES = (TABLE, REPORT, SHEET, MOODLE_ZIP, GRADES)


@dataclass(frozen=True)
class Run:
    classroom: Classroom
    collection: Collection
    sheet: Filled | None = None


@dataclass(frozen=True)
class Contents:
    files: dict[str, bytes]
    # The pages of the earlier results that stand. They are not written again.
    kept_pages: list[str]
    remarks: list[str]
    # Each submission's page, by its `id`.
    page_of: dict[int, str]
    lessons: list[LessonSummary]


def standing(earlier: Stored, classroom: Classroom) -> list[tuple[Submission, str]]:
    """The earlier submissions and their pages, less the files and students graded again."""
    regraded = {each.owner for each in classroom.submissions if each.results}
    again = {(each.path, each.lesson): each for each in classroom.submissions}
    paths = {each.path for each in classroom.submissions}
    works = set(map(_work, classroom.submissions))

    def superseded(old: Submission) -> bool:
        if old.owner in regraded:
            return True
        if not old.results:
            return old.path in paths
        # A doubt is settled by renaming the file or by mending its `NOME`.
        if not (new := again.get((old.path, old.lesson))):
            return not old.claimed and _work(old) in works
        # Two classes' folders have the same paths, but other people's answers in them.
        same_answers = bool(old.definitions) and old.definitions == new.definitions
        return not old.claimed or same_answers or old.clues.name in ("", new.clues.name)

    pairs = zip(earlier.classroom.submissions, earlier.pages, strict=True)
    return [(old, page) for old, page in pairs if not superseded(old)]


def _work(submission: Submission) -> object:
    return submission.lesson, submission.clues.name, tuple(submission.definitions.values())


def render(run: Run, earlier: Stored) -> Contents:
    kept = standing(earlier, run.classroom)
    kept_pages = [page for _, page in kept]
    fresh = [each for each in run.classroom.submissions if each.situation != "por_corrigir"]
    names = pages.page_names(fresh, kept_pages)
    feedback = _feedback(fresh, run.collection)
    files = dict(zip(names, feedback, strict=True))
    archive, left_out = moodle.feedback_zip(
        list(zip(fresh, feedback, strict=True)), run.sheet.sheet if run.sheet else None
    )
    remarks = _remarks(run, len(kept)) + left_out
    listed = [*kept, *zip(fresh, names, strict=True)]
    listed.sort(key=lambda pair: (pair[0].student.key, pair[0].lesson or "", pair[0].path))
    classroom = _merged([each for each, _ in listed], run.classroom, earlier.classroom)
    all_pages = [page for _, page in listed]
    files[TABLE] = tables.as_csv(classroom)
    page_of = {id(each): page for each, page in listed}
    lessons = summarise(classroom, run.collection)
    files[REPORT] = pages.report(classroom, page_of, lessons, remarks)
    if run.sheet:
        files[SHEET] = run.sheet.content
    if archive:
        files[MOODLE_ZIP] = archive
    digests = {page: earlier.digests[page] for page in kept_pages if page in earlier.digests}
    digests |= {name: stored.digest(content) for name, content in files.items()}
    written = [name for name in NAMES if name in files or name == GRADES]
    files[GRADES] = stored.dump(
        Stored(classroom, all_pages, written, dict(sorted(digests.items())))
    )
    return Contents(files, kept_pages, remarks, page_of, lessons)


def _feedback(submissions: list[Submission], collection: Collection) -> list[bytes]:
    counting = {each.owner: each for each in submissions if each.counts}
    return [pages.feedback(each, counting.get(each.owner), collection) for each in submissions]


def _remarks(run: Run, kept: int) -> list[str]:
    remarks = []
    if waiting := len({each.path for each in run.classroom.unfinished}):
        remarks.append(f"Correção incompleta. Entregas por corrigir: {waiting}.")
    if run.sheet:
        remarks.append(f"{run.sheet}.")
        if run.sheet.kept:
            remarks.append(f"Lançamentos seus que mantive, diferentes dos meus: {run.sheet.kept}.")
    if kept:
        remarks.append(f"Entregas mantidas de correções anteriores nesta pasta: {kept}.")
    return remarks


def _merged(submissions: list[Submission], new: Classroom, old: Classroom) -> Classroom:
    reason = "Não deu tempo: a correção parou antes."
    waiting = [Skipped(each.path, each.student, reason) for each in new.unfinished]
    paths = {each.path for each in submissions}
    skipped = {each.path: each for each in old.skipped if each.path not in paths}
    skipped |= {each.path: each for each in waiting + new.skipped}
    present = {each.owner for each in submissions + new.unfinished}
    absences = {(each.student.key, each.lesson): each for each in old.absences + new.absences}
    return Classroom(
        submissions,
        list(skipped.values()),
        [each for key, each in sorted(absences.items()) if key not in present],
        # An earlier run may have had none.
        new.has_roster and not old.submissions,
    )
