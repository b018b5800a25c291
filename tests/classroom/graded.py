"""Classes that are already graded, for tests that need no notebook run."""

from dataclasses import replace

from grader.classroom.attribution import attribute
from grader.classroom.matching import Roster
from grader.classroom.reading.likeness import definition
from grader.classroom.reading.students import Student, clues_in_paths
from grader.classroom.records import Classroom, Submission
from grader.engine.result import Criterion, Result
from tests.classroom.making import INTEREST


def file(path, mark=1.0, name="", enrolment="", *, code=None, results=None, **fields):
    status = "correto" if mark == 1 else "incorreto"
    criteria = [Criterion("Dá o montante", mark == 1, "" if mark == 1 else "Errou.")]
    if mark is not None and results is None:
        results = {INTEREST: Result(INTEREST, status, mark, [], criteria)}
    submission = Submission(Student(path), path, "corrigida", "02", results or {})
    submission.definitions = {INTEREST: definition(INTEREST, [code])} if code else {}
    submission.clues = replace(submission.clues, name=name, enrolment=enrolment)
    submission.digest = f"{mark} {code}"
    return replace(submission, **fields)


def moodle(name, number, file="a.ipynb"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def attributed(files, students=None):
    found = clues_in_paths([each.path for each in files])
    for each in files:
        each.clues = replace(each.clues, label=found[each.path].label, path=found[each.path].path)
    return attribute(Classroom(files), students and Roster(students))


def grades(classroom):
    return [(each.student.name, each.grade) for each in classroom.submissions if each.counts]
