"""Giving each submission to its student."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from grader.classroom.attempts import review, set_copies_aside
from grader.classroom.matching import Match, Roster
from grader.classroom.reading.files import is_archive, is_automatic
from grader.classroom.reading.names import (
    comparable,
    is_file_word,
    may_be_one_person,
    plain_id,
    printable,
    share_a_word,
    words,
)
from grader.classroom.reading.students import Clues, Student
from grader.classroom.records import Absence, Classroom, Submission

_EXTENSION = re.compile(r"(\.(ipynb|py|txt|json))+$", re.IGNORECASE)
_COPY = re.compile(r" ?\(\d+\)$")
_LESSON_FILE = re.compile(r"(c[óo]pia de |copy of )*(\d\d_|aula|untitled|notebook)", re.IGNORECASE)


def attribute(
    classroom: Classroom, roster: Roster | None, settled: Mapping[str, Match] | None = None
) -> Classroom:
    """With no roster, the class is whoever the files name, and nobody is known to be absent.

    `settled` overrules the clues of some files, by their paths, as the teacher's word does.
    """
    submissions = classroom.submissions
    by_path = _names_from_paths(submissions)
    matches = _match(submissions, roster) if roster else _match_alone(submissions, by_path)
    _refuse_shared_names(submissions, matches, roster.students if roster else [])
    matches = [(settled or {}).get(s.path, m) for s, m in zip(submissions, matches, strict=True)]
    _follow_the_zip(submissions, matches)
    owned: list[Submission] = []
    for each, match in zip(submissions, matches, strict=True):
        owned += _hand_over(each, match, by_path[each.path])
    set_copies_aside(owned)
    review(owned)
    owned.sort(key=lambda each: each.student.key)
    lessons = {each.lesson for each in submissions if each.lesson}
    present = {student for each in owned for student in each.concerned}
    absences = [
        Absence(student, lesson)
        for lesson in sorted(lessons)
        for student in (roster.students if roster else [])
        if student not in present
    ]
    return Classroom(owned, classroom.skipped, absences, frozenset(lessons if roster else ()))


def with_unread(
    graded: Classroom, lesson: str | None, roster: Roster, chosen: Container[str] = ()
) -> Classroom:
    """With the other files that may be someone's submission, and those that the teacher chose."""
    submissions, skipped = list(graded.submissions), []
    served = {one for s in submissions if graded.skipped for one in roster.match(s.clues).owners}
    for each in graded.skipped:
        clues = Clues(path=os.path.splitext(each.path)[0])
        match = roster.match(clues)
        named = match.owners or match.suspects
        # A PDF is someone's only if its path says so, but a damaged zip may be anyone's.
        lost = is_archive(each.path) or not served.issuperset(named)
        if each.path in chosen or (lost and not each.student and not is_automatic(each.path)):
            served.update(match.owners)
            unread = Submission(Student(each.path), each.path, lesson=lesson, clues=clues)
            submissions.append(replace(unread, notices=[each.reason]))
        else:
            skipped.append(each)
    return Classroom(submissions, skipped)


def _match(submissions: Sequence[Submission], roster: Roster) -> list[Match]:
    matches = [roster.match(each.clues) for each in submissions]
    served = {owner for match in matches for owner in match.owners}
    return [
        match if match.owners else roster.match(each.clues, served)
        for each, match in zip(submissions, matches, strict=True)
    ]


def _match_alone(submissions: Sequence[Submission], by_path: dict[str, str]) -> list[Match]:
    roster = Roster(_people([each.clues for each in submissions]))
    everyone = set(roster.students)
    matches = []
    for each in submissions:
        clues = each.clues
        match = roster.match(clues, everyone)
        if not match.owners and not (clues.label or clues.name or clues.enrolment):
            match = Match([Student(by_path[each.path])])
        matches.append(match)
    return matches


def _people(files: Sequence[Clues]) -> list[Student]:
    """Whom the files name: first by the LMS's word, then by matrícula, then by name alone."""
    labelled: dict[object, Student] = {}
    for clues in files:
        if label := clues.label:
            key = label.lms, label.name, label.number
            student = labelled.get(key) or Student(label.name, label.lms, label.number)
            # Canvas calls Ana Souza "souzaana".
            name = words(clues.name)
            if label.lms == "canvas" and len(name) > 1 and _made_of(label.name, name):
                student = replace(student, name=clues.name, sortable=label.name)
            labelled[key] = student
    people = list(labelled.values())
    known = {frozenset(words(each.name)) for each in people}
    enrolled: defaultdict[str, list[str]] = defaultdict(list)
    numbered = set(known)
    loose = [clues for clues in files if not clues.label]
    for clues in sorted(loose, key=lambda each: (not each.enrolment, -len(each.name))):
        spelling, others = frozenset(words(clues.name)), enrolled[plain_id(clues.enrolment)]
        if clues.enrolment:
            repeated = any(may_be_one_person(clues.name, each) for each in others)
            if not repeated and spelling not in numbered:
                others.append(clues.name)
                people.append(Student(clues.name or clues.enrolment, ids=(clues.enrolment,)))
        elif spelling and spelling not in known:
            people.append(Student(clues.name))
        known.add(spelling)
    return people + [Student(n) for n in _strangers(loose) if frozenset(words(n)) not in known]


def _made_of(label: str, name: list[str]) -> bool:
    return all(word in comparable(label) for word in name)


def _strangers(files: Sequence[Clues]) -> list[str]:
    """What reads like a full name in the path of a file that someone else signed."""
    signers = defaultdict(set)
    for clues in files:
        for part in re.split(r"/| - ", _COPY.sub("", _EXTENSION.sub("", clues.path))):
            signers[part.strip()].add(clues.name)
    return [
        part
        for part, (signer, *others) in signers.items()
        if signer and not others and not share_a_word(part, signer)
        if len(name := words(part)) > 1 and not any(map(is_file_word, name))
        if sum(word.istitle() for word in part.split()) == len(name)
    ]


def _names_from_paths(submissions: Sequence[Submission]) -> dict[str, str]:
    """A file that kept the lesson's name is known by its folder, if it is alone there."""
    crowd = Counter((each.path.rpartition("/")[0], each.lesson) for each in submissions)
    shared = {folder for (folder, _), count in crowd.items() if count > 1}
    names = {}
    for each in submissions:
        folder, _, file = each.path.rpartition("/")
        name = _EXTENSION.sub("", each.path)
        if not _LESSON_FILE.match(file):
            name = _COPY.sub("", name)
        elif folder and folder not in shared:
            name = folder.removesuffix(".zip")
        names[each.path] = printable(name[-200:])
    return names


def _refuse_shared_names(
    submissions: Sequence[Submission], matches: list[Match], students: Sequence[Student]
) -> None:
    """Two senders are not one group, nor one of two namesakes, whatever their files say."""
    numbers, namesakes = defaultdict(set), defaultdict(set)
    for student in students:
        namesakes[comparable(student.name)].add(student)
    for each, match in zip(submissions, matches, strict=True):
        if each.clues.label and each.situation != "outra_aula":
            numbers[tuple(match.owners)].add(each.clues.label.number)
    for at, match in enumerate(matches):
        if not match.owners or len(numbers[tuple(match.owners)]) < 2:
            continue
        if (owner := match.owners[0]).group:
            doubt = f"Há mais de um grupo chamado “{owner.group}” nas entregas."
            matches[at] = Match(doubt=doubt, suspects=set(match.owners))
        elif len(suspects := namesakes[comparable(owner.name)]) > 1:
            doubt = f"Mais de uma pessoa enviou um arquivo que aponta para {owner.in_full}."
            matches[at] = Match(doubt=doubt, suspects=suspects)


def _follow_the_zip(submissions: Sequence[Submission], matches: list[Match]) -> None:
    """An unsigned copy of a course's notebook belongs to whoever owns the rest of its zip."""
    senders = defaultdict(set)
    copies = []
    for at, (each, match) in enumerate(zip(submissions, matches, strict=True)):
        archive = each.path.rpartition(".zip/")[0], each.lesson
        if each.clues.label or each.clues.name or each.clues.enrolment or match.vouched:
            senders[archive].add(tuple(match.owners))
        elif archive[0] and (each.published or each.is_blank) and not match.suspects:
            copies += [(at, archive)] if _names_nobody(each, match) else []
    for at, archive in copies:
        if len(senders[archive]) == 1 and (owners := next(iter(senders[archive]))):
            matches[at] = Match(owners)


def _names_nobody(submission: Submission, match: Match) -> bool:
    """With no roster, such a file was given to its own path."""
    return all("/" in owner.name and owner.name in submission.path for owner in match.owners)


def _hand_over(submission: Submission, match: Match, by_path: str) -> list[Submission]:
    clues, label = submission.clues, submission.clues.label
    notices = list(submission.notices)
    if label and label.late:
        notices.append("O Canvas marcou esta entrega como atrasada.")
    if not match.owners:
        # Not by its `NOME` alone, which would pass for that student's grade.
        sender = Student(label.name, label.lms, label.number) if label else Student(by_path)
        doubts = [f"De quem é? {match.doubt}"] if submission.situation != "outra_aula" else []
        return [
            replace(
                submission,
                student=sender,
                notices=notices,
                doubts=submission.doubts + doubts,
                claimed=False,
                suspects=frozenset(match.suspects),
            )
        ]
    if clues.name and not any(share_a_word(clues.name, each.name) for each in match.owners):
        notices.append(f"O NOME no notebook é “{clues.name}”.")
    owned = replace(
        submission,
        notices=notices,
        doubts=[*submission.doubts, *filter(None, [match.doubt])],
        vouched=match.vouched,
        suspects=frozenset(match.suspects),
    )
    return [replace(owned.copy(), student=owner) for owner in match.owners]
