"""Whose each file of an activity is. The term's roster rules; an LMS's sheet only adds clues."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.activities.exam import Exam
from grader.classroom.attempts import review
from grader.classroom.attribution import attribute, with_unread
from grader.classroom.matching import ANONYMOUS, Match, Roster, labels, listed
from grader.classroom.reading.names import comparable, share_a_word, words
from grader.classroom.reading.papers import of_absent_namesakes
from grader.classroom.reading.sheet import Sheet
from grader.classroom.reading.students import Clues, Label, Student
from grader.classroom.records import Classroom, Skipped, Submission
from grader.classroom.term.activities import Assessment


@dataclass(frozen=True)
class Owned:
    """An activity's files and sheet, where a student of the term is known by the matrícula."""

    activity: Assessment
    classroom: Classroom
    sheet: Sheet | None
    # The students who are in the term, as the sheet and the submissions have them.
    students: Mapping[str, Student]


class _WithSheet(Roster):
    """The term's students, with this activity's numbers and groups."""

    def __init__(self, students: Sequence[Student], unjoined: Mapping[Student, list[str]]) -> None:
        """`unjoined` are the sheet's other rows, and the matrículas of those whom each may be."""
        super().__init__([*students, *unjoined])
        self.students = list(students)
        enrolled = {each.enrolment: each for each in students}
        self._may_be = {row: {enrolled[e] for e in maybe} for row, maybe in unjoined.items()}

    def match(self, clues: Clues, served: Collection[Student] = ()) -> Match:
        found = super().match(clues, served)
        concerned = [*found.owners, *found.suspects]
        suspects = {each for one in concerned for each in self._may_be.get(one, {one})}
        unjoined = [each for each in found.owners if each in self._may_be]
        if unsure := next((each for each in unjoined if self._may_be[each]), None):
            doubt = f"Na planilha, “{unsure.name}” pode ser {listed(self._may_be[unsure])}."
            return Match(doubt=doubt, suspects=suspects)
        if unjoined and not suspects:
            return Match(doubt=f"“{unjoined[0].name}” está na planilha, mas não na lista da turma.")
        if found.owners:
            owners = [each for each in found.owners if each not in self._may_be]
            return replace(found, owners=owners, suspects=suspects.difference(owners))
        return Match(doubt=found.doubt, suspects=suspects)


def find_owners(
    activity: Assessment, graded: Classroom, term: Roster, settled: Mapping[str, list[str]]
) -> Owned:
    """`settled` has the matrículas of those whom the teacher gave each file to."""
    sheet, students = activity.sheet, {each.enrolment: each for each in term.students}
    files = _of_the_class(graded, activity.content.number, term, settled)
    roster = term
    if sheet:
        matches = _join(sheet, term, files.submissions, settled)
        joined = {
            row: _merged(row, *match.owners) for row, match in matches.items() if match.owners
        }
        students |= {each.enrolment: each for each in joined.values()}
        unjoined = {
            row: [each.enrolment for each in match.suspects]
            for row, match in matches.items()
            if not match.owners
        }
        roster = _WithSheet(list(students.values()), unjoined)
        rows = [replace(row, student=joined.get(row.student, row.student)) for row in sheet.rows]
        sheet = replace(sheet, rows=rows)
    decided = {
        path: Match([students[each] for each in own], vouched=True) for path, own in settled.items()
    }
    classroom = attribute(files, roster, decided)
    if isinstance(activity.collection, Exam):
        listing = activity.sheet.students if activity.sheet else []
        decided = of_absent_namesakes(classroom, term, listing) | decided
        classroom = attribute(files, roster, decided)
    row_of = {row.student: row for row in sheet.rows} if sheet else {}
    for each in classroom.submissions if activity.rule.late else []:
        row = row_of.get(each.student)
        if (row and row.late) or (each.clues.label and each.clues.label.late):
            each.discount = activity.rule.late
        elif row and row.status and not row.sent and each.share:
            each.doubts.append(f"Não descontei atraso: o Moodle só diz “{row.status}”.")
    review(classroom.submissions)
    return Owned(activity, classroom, sheet, students)


def _of_the_class(
    graded: Classroom, lesson: str, term: Roster, settled: Mapping[str, list[str]]
) -> Classroom:
    """Less the files that are nobody's, and with what may be a submission that did not open."""
    dismissed = {path for path, owners in settled.items() if not owners}
    submissions = [each for each in graded.submissions if each.path not in dismissed]
    skipped = [Skipped(path, None, "Você marcou como de ninguém.") for path in sorted(dismissed)]
    others = [each for each in graded.skipped if each.path not in dismissed]
    found = with_unread(Classroom(submissions, others), lesson, term, settled)
    return replace(found, skipped=skipped + found.skipped)


def _join(
    sheet: Sheet, term: Roster, files: Sequence[Submission], settled: Mapping[str, list[str]]
) -> dict[Student, Match]:
    """Who each row is: by its matrícula and name or, failing that, by the files sent as it."""
    # A sheet whose ids are all unknown counts by something other than the matrícula.
    same_ids = any(term.enrolled(each) for row in sheet.students for each in row.ids)
    clues = {row: _clues(row, term, same_ids) for row in sheet.students}
    served = {each for one in clues.values() for each in term.match(one).owners}
    matches = {row: term.match(one, served) for row, one in clues.items()}
    taken = {each for match in matches.values() for each in match.owners}
    sent = defaultdict(list)
    for file in files:
        if label := file.clues.label:
            sent[label.number].append((label, file))
    for row in [row for row, match in matches.items() if not match.owners]:
        senders: set[Student] = set()
        for file in (file for label, file in sent[row.number] if _sent_as(label, row)):
            senders.update(
                [one for each in settled[file.path] for one in term.enrolled(each)]
                if file.path in settled
                else set(term.match(file.clues).owners) & matches[row].suspects
            )
        if len(senders) == 1 and senders.isdisjoint(taken):
            matches[row] = Match(list(senders))
    rows_of = Counter(each for match in matches.values() for each in match.owners)
    for row, match in matches.items():
        if not match.owners:
            matches[row] = Match(suspects={each for each in match.suspects if rows_of[each] != 1})
        elif rows_of[match.owners[0]] > 1:
            matches[row] = Match(suspects=set(match.owners))
    return matches


def _clues(row: Student, term: Roster, same_ids: bool) -> Clues:
    name = "" if ANONYMOUS.fullmatch(comparable(row.name)) else row.name
    ids = [each for each in row.ids if term.enrolled(each)]
    ids += [each for each in row.ids if same_ids and each.isdigit()]
    return Clues(name=name, enrolment=ids[0] if ids else "")


def _merged(row: Student, student: Student) -> Student:
    # The LMS labels files with the name that it has, which may not be the school's.
    fits = ANONYMOUS.fullmatch(comparable(row.name)) or {*words(row.name)} <= {*words(student.name)}
    return replace(row, name=student.name if fits else row.name, ids=(student.enrolment, *row.ids))


def may_also_own(file: Submission, absent: Sequence[Student], sheet: Sheet | None) -> list[Student]:
    """Of those who handed in nothing, who may own an unclaimed file that does not name them."""
    clues, label = file.clues, file.clues.label
    if label and label.lms == "canvas" and file.suspects:
        # A name that is no suspect's is a group's, and nothing says who else is in it.
        known = any(labels(label, each) for each in file.suspects)
        return [] if known else list(absent)
    if file.suspects:
        # Without the sheet, nothing says who else is in a Moodle group.
        if sheet or not label:
            return []
        known = any(share_a_word(label.name, each.name) for each in file.suspects)
        return [] if known and not label.sounds_like_a_group else list(absent)
    if label and sheet and any(_sent_as(label, row) for row in sheet.students):
        # Someone whom the LMS knows by another name has no row under the school's.
        rows = set(sheet.students)
        return [each for each in absent if each not in rows]
    name = set(words(clues.name))
    if len(name) > 1 and (clues.enrolment or (label and name == set(words(label.name)))):
        # A full name that a second clue confirms. "Bia Lima" may still be Beatriz Lima.
        return [each for each in absent if share_a_word(clues.name, each.name)]
    return list(absent)


def _sent_as(label: Label, row: Student) -> bool:
    """In Moodle, a group's number may be a participant's too."""
    same_number = (label.lms, label.number) == (row.lms, row.number)
    return same_number and (
        label.lms == "canvas" or not row.group or share_a_word(label.name, row.name)
    )
