"""The files of the output folder: one run's results, and those that it leaves standing."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.classroom.reading.sheet import Sheet
from grader.classroom.reading.students import Student
from grader.classroom.records import Classroom, Submission
from grader.classroom.reports import moodle, pages, stored, tables
from grader.classroom.reports.merging import Merger
from grader.classroom.reports.sheet import Filled, fill
from grader.classroom.reports.stored import Stored
from grader.classroom.reports.summary import LessonSummary, summarise
from grader.engine.collection import Collection

GRADES = stored.NAME
TABLE = "notas.csv"
REPORT = "relatorio.html"
SHEET = "planilha_preenchida.csv"
MOODLE_ZIP = "devolutivas_moodle.zip"
NAMES = (TABLE, REPORT, SHEET, MOODLE_ZIP, GRADES)
_STALE = "Esta nota é de antes de você mudar a atividade. Corrija este arquivo de novo."


@dataclass(frozen=True)
class GradedClass:
    classroom: Classroom
    collection: Collection
    sheet: Sheet | None = None
    # As in `fill`.
    replace_grades: bool = False
    shares: Mapping[Student, float] | None = None


@dataclass(frozen=True)
class Contents:
    files: dict[str, bytes]
    # The pages of the earlier results that stand. They are not written again.
    kept_pages: list[str]
    remarks: list[str]
    # Each submission's page, by its `id`.
    page_of: dict[int, str]
    lessons: list[LessonSummary]
    classroom: Classroom


def render(run: GradedClass, earlier: Stored) -> Contents:
    merger = Merger(earlier.classroom, run.classroom)
    kept = [(each, earlier.pages[at]) for at, each in merger.kept.items()]
    for each, _ in kept:
        ours = each.key and each.counts and each.lesson in run.collection.lesson_numbers()
        if ours and each.key_digest != run.collection.part(each.key).digest():
            each.note(_STALE, doubt=True)
    fresh = [each for each in merger.fresh if each.situation != "por_corrigir"]
    names = pages.page_names(fresh, [page for _, page in kept])
    # The other attempts of this run's students: one may be what counts, or no longer be.
    owners = {each.owner for each in fresh}
    renewed = [pair for pair in kept if pair[0].owner in owners]
    renewed += zip(fresh, names, strict=True)
    submissions = [each for each, _ in renewed]
    sheet = fill(run.sheet, submissions, run.replace_grades, run.shares) if run.sheet else None
    feedback = _feedback(submissions, run.collection)
    files = dict(zip((page for _, page in renewed), feedback, strict=True))
    kept_pages = [page for _, page in kept if page not in files]
    archive, left_out = moodle.feedback_zip(
        list(zip(submissions, feedback, strict=True)), run.sheet
    )
    remarks = _remarks(run, sheet, len(kept)) + merger.falls + left_out
    listed = [*kept, *zip(fresh, names, strict=True)]
    listed.sort(key=lambda pair: (pair[0].student.key, pair[0].lesson or "", pair[0].path))
    classroom = merger.classroom([each for each, _ in listed])
    all_pages = [page for _, page in listed]
    files[TABLE] = tables.as_csv(classroom)
    page_of = {id(each): page for each, page in listed}
    lessons = summarise(classroom, run.collection)
    files[REPORT] = pages.report(classroom, page_of, lessons, remarks)
    if sheet:
        files[SHEET] = sheet.content
    if archive:
        files[MOODLE_ZIP] = archive
    digests = {page: earlier.digests[page] for page in kept_pages if page in earlier.digests}
    digests |= {name: stored.digest(content) for name, content in files.items()}
    written = [name for name in NAMES if name in files or name == GRADES]
    files[GRADES] = stored.dump(
        Stored(classroom, all_pages, written, dict(sorted(digests.items())))
    )
    return Contents(files, kept_pages, remarks, page_of, lessons, classroom)


def _feedback(submissions: list[Submission], collection: Collection) -> list[bytes]:
    counting = {each.owner: each for each in submissions if each.counts}
    return [pages.feedback(each, counting.get(each.owner), collection) for each in submissions]


def _remarks(run: GradedClass, sheet: Filled | None, kept: int) -> list[str]:
    remarks = []
    if waiting := len({each.path for each in run.classroom.unfinished}):
        remarks.append(f"Correção incompleta. Entregas por corrigir: {waiting}.")
    if sheet:
        remarks.append(f"{sheet}.")
        if sheet.kept:
            remarks.append(f"Lançamentos seus que mantive, diferentes dos meus: {sheet.kept}.")
    if kept:
        remarks.append(f"Entregas mantidas de correções anteriores nesta pasta: {kept}.")
    return remarks
