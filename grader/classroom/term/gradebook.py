"""Each student's grade in each activity, and what the teacher has yet to decide."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from grader.classroom.attempts import about_partner
from grader.classroom.reading.sheet import number_in
from grader.classroom.reading.students import Student
from grader.classroom.records import Classroom, Submission
from grader.classroom.reports.tables import decimal
from grader.classroom.term.activities import Assessment
from grader.classroom.term.adjustments import EXCUSED, NOBODY, Adjustments, Ruling
from grader.classroom.term.owners import Owned, may_also_own
from grader.classroom.term.standing import Mark
from grader.text import clip

_MOST_OPTIONS = 8


@dataclass(frozen=True)
class Decision:
    activity: Assessment
    about: str
    question: str
    # What each choice means, and the line of `ajustes.csv` that makes it.
    options: list[tuple[str, str]]
    submission: Submission | None = None
    # How many students have no grade until it is made.
    waiting: int = 0

    @property
    def holds_a_grade(self) -> bool:
        return self.waiting > 0


@dataclass
class Column:
    owned: Owned
    # By matrícula.
    marks: dict[str, Mark] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)

    @property
    def activity(self) -> Assessment:
        return self.owned.activity

    @property
    def shares(self) -> dict[Student, float]:
        known = self.owned.students
        return {known[who]: m.share for who, m in self.marks.items() if m.share is not None}


def mark_all(owned: Owned, adjustments: Adjustments) -> Column:
    column, rulings = Column(owned), adjustments.rulings.get(owned.activity, {})
    own = defaultdict(list)
    for each in owned.classroom.submissions:
        if each.claimed:
            own[each.student.enrolment].append(each)
    column.marks = {who: _mark(own[who], rulings.get(who)) for who in owned.students}
    absent = [
        student
        for who, student in owned.students.items()
        if column.marks[who].state == "sem_entrega"
    ]
    # Every file is weighed against the marks as they stand before any is held back.
    unclaimed = [
        (each, _would_gain(each, column, absent))
        for each in owned.classroom.submissions
        if not each.claimed
    ]
    partners = {
        partner: each
        for each in sorted(owned.classroom.submissions, key=lambda each: each.net_share)
        if each.claimed and each.results and not each.spare
        for partner in _named_who_gain(each, column)
    }
    for partner, file in partners.items():
        column.decisions.append(_shared_with(partner, file, column, adjustments))
        column.marks[partner.enrolment] = Mark("aguardando")
    for file, waiting in unclaimed:
        column.marks |= {each.enrolment: Mark("aguardando") for each in waiting}
        column.decisions.append(_whose(file, waiting, owned.activity, adjustments))
    for who, files in own.items():
        if files and who not in rulings:
            column.decisions += _about_own(files, owned.activity, adjustments)
    _await_missing_files(column, absent, adjustments)
    return column


def _await_missing_files(column: Column, absent: list[Student], adjustments: Adjustments) -> None:
    activity, sheet = column.activity, column.owned.sheet
    # A grade that the teacher entered has a question of its own.
    sent = {r.student for r in sheet.rows if r.sent and not sheet.entry(r)} if sheet else set()
    question = "A planilha diz que enviou, mas não achei o arquivo. Baixe o zip de novo."
    for each in absent:
        if each in sent and column.marks[each.enrolment].state == "sem_entrega":
            column.marks[each.enrolment] = Mark("aguardando")
            options = [("Fica com 0", adjustments.line(each.enrolment, activity, "0"))]
            column.decisions.append(Decision(activity, each.in_full, question, options, waiting=1))


def mark_by_hand(
    activity: Assessment, students: Sequence[Student], adjustments: Adjustments
) -> Column:
    """A student with no line in `ajustes.csv` waits: that may be an oversight, and not a zero."""
    rulings = adjustments.rulings.get(activity, {})
    column = Column(Owned(activity, Classroom(), None, {each.enrolment: each for each in students}))
    for each in students:
        if ruling := rulings.get(who := each.enrolment):
            column.marks[who] = _mark([], ruling)
            continue
        column.marks[who] = Mark("aguardando")
        choices = [("Troque NOTA pela nota", "NOTA"), ("Fica com 0", "0"), ("Dispensar", EXCUSED)]
        options = [(label, adjustments.line(who, activity, grade)) for label, grade in choices]
        column.decisions.append(
            Decision(activity, each.in_full, "Falta a sua nota.", options, waiting=1)
        )
    return column


def _mark(own: Sequence[Submission], ruling: Ruling | None) -> Mark:
    top = next((each for each in own if each.counts), None)
    if ruling and ruling.grade is None:
        return Mark("dispensada", reason=ruling.reason)
    if ruling and ruling.grade is not None:
        return Mark("ajustada", ruling.grade / 10, top, ruling.reason)
    if top:
        return Mark("corrigida", top.net_share, top)
    return Mark("aguardando") if own else Mark("sem_entrega", 0)


def _would_gain(file: Submission, column: Column, absent: list[Student]) -> list[Student]:
    """Those whose grade would change if the file turned out to be theirs."""
    named = _named_who_gain(file, column)
    return list(dict.fromkeys(named + may_also_own(file, absent, column.owned.sheet)))


def _named_who_gain(file: Submission, column: Column) -> list[Student]:
    most = 1 if file.situation in ("retida", "interrompida") else file.net_share
    return [
        each
        for each in sorted(file.suspects, key=lambda each: each.key)
        if (mark := column.marks[each.enrolment]).state == "sem_entrega"
        or (mark.state == "corrigida" and most > (mark.share or 0))
    ]


def _shared_with(
    partner: Student, file: Submission, column: Column, adjustments: Adjustments
) -> Decision:
    who, activity = partner.enrolment, column.activity
    shared, own = decimal(10 * file.net_share), decimal(column.marks[who].grade)
    choices = [(f"Fez junto, e fica com {shared}", shared), (f"Não fez, e fica com {own}", own)]
    options = [(label, adjustments.line(who, activity, grade)) for label, grade in choices]
    return Decision(activity, partner.in_full, about_partner(file, partner), options, file, 1)


def _whose(
    file: Submission, waiting: list[Student], activity: Assessment, adjustments: Adjustments
) -> Decision:
    likely = list(dict.fromkeys([*sorted(file.suspects, key=lambda each: each.key), *waiting]))
    choices = [(f"É de {each.in_full}", each.enrolment) for each in likely[:_MOST_OPTIONS]]
    if not 0 < len(likely) <= _MOST_OPTIONS:
        choices.append(("É de outro aluno: ponha a matrícula", "MATRICULA"))
    choices.append(("Não é de ninguém da turma", NOBODY))
    options = [(label, adjustments.line(who, activity, path=file.path)) for label, who in choices]
    return Decision(activity, file.student.name, _said([file]), options, file, len(waiting))


def _about_own(
    own: Sequence[Submission], activity: Assessment, adjustments: Adjustments
) -> Iterator[Decision]:
    top = next((each for each in own if each.counts), None)
    # What concerns a partner is that student's decision.
    others = {about_partner(each, partner) for each in own for partner in each.suspects}
    if top and others.issuperset(top.questions):
        return
    shown = top or max(own, key=lambda each: each.net_share)
    student, grade = shown.student, decimal(10 * shown.net_share)
    choices = [(f"Fica com {grade}, ou com a nota que você puser", grade), ("Dispensar", EXCUSED)]
    options = [(label, adjustments.line(student.enrolment, activity, g)) for label, g in choices]
    question = _said([top] if top else own, others)
    yield Decision(activity, student.in_full, question, options, shown, waiting=not top)


def _said(files: Iterable[Submission], but: Container[str] = ()) -> str:
    texts = dict.fromkeys(text for each in files for text in each.questions or each.notices)
    return " ".join(text for text in texts if text not in but)


def against_the_sheet(
    column: Column, adjustments: Adjustments, replace_grades: bool
) -> Iterator[Decision]:
    """What the teacher entered in the LMS counts only once it is in `ajustes.csv`."""
    if not (sheet := column.owned.sheet):
        return
    activity, shares = column.activity, column.shares
    for row in sheet.rows:
        if (share := shares.get(row.student)) is None or not (hers := sheet.entry(row)):
            continue
        number, ours = number_in(hers), decimal(share * row.maximum)
        if number == number_in(ours) or (replace_grades and number is not None):
            continue
        question = f"A planilha tem {clip(hers, 40)} e, na mesma escala, o boletim tem {ours}."
        if number is not None:
            question += " Para levar a nota do boletim à planilha, rode com `--substituir`."
        grade = EXCUSED if number is None else decimal(min(10 * number / row.maximum, 10))
        line = adjustments.line(row.student.enrolment, activity, grade)
        ruled = row.student.enrolment in adjustments.rulings.get(activity, {})
        options = [] if ruled else [("Dispensar" if number is None else "Vale a planilha", line)]
        yield Decision(activity, row.student.in_full, question, options)
