"""Adding a run's results to those that earlier runs left in the same folder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.classroom.attempts import review
from grader.classroom.reading.names import plain_id
from grader.classroom.reading.students import Student
from grader.classroom.records import Classroom, Skipped, Submission
from grader.classroom.reports.tables import decimal


class Merger:
    """It changes copies only: the run's own results may yet have to be written alone."""

    def __init__(self, earlier: Classroom, new: Classroom) -> None:
        self._earlier, self._new = earlier, new
        self.fresh = new.submissions
        # By position in the earlier results.
        self.kept: dict[int, Submission] = {}
        self.falls: list[str] = []
        if earlier.submissions:
            self.fresh = [each.copy() for each in new.submissions]
            self._merge([each.copy() for each in earlier.submissions])

    def _merge(self, old: list[Submission]) -> None:
        _identify(old, self._new)
        _identify(self.fresh, self._earlier)
        counted = [(each, each.student, each.owner) for each in old if each.counts]
        related = defaultdict(list)
        for each in self.fresh:
            for key in _ties(each):
                related[key].append(each)
        successors = {}
        for at, each in enumerate(old):
            candidates = (new for key in _ties(each) for new in related[key])
            if successor := next((new for new in candidates if _replaces(new, each)), None):
                successors[id(each)] = successor
            else:
                self.kept[at] = each
        lessons = {each.lesson for each in self.fresh}
        everything = [*self.fresh, *self.kept.values()]
        review([each for each in everything if each.lesson in lessons])
        grades = {each.owner: each.grade for each in everything if each.counts}
        for each, student, owner in counted:
            now, successor = grades.get(owner), successors.get(id(each))
            # With no sheet, a student had only the name that the file gave.
            nameless = successor and not student.key[1] and successor.clues.name == each.clues.name
            if now is None and successor and nameless:
                now = grades.get(successor.owner)
            if now is None or now < (each.grade or 0):
                self.falls.append(fall(student, each.lesson or "", each.grade, now))

    @property
    def touches_earlier(self) -> bool:
        owners = {each.owner for each in self.fresh}
        replaces = len(self.kept) < len(self._earlier.submissions)
        return replaces or any(each.owner in owners for each in self.kept.values())

    def classroom(self, submissions: list[Submission]) -> Classroom:
        """`submissions` are the kept and the fresh that were graded, in the reports' order."""
        old, new = self._earlier, self._new
        reason = "Não deu tempo: a correção parou antes."
        waiting = [Skipped(each.path, each.student, reason) for each in new.unfinished]
        paths = {each.path for each in submissions}
        skipped = {each.path: each for each in old.skipped if each.path not in paths}
        skipped |= {each.path: each for each in waiting + new.skipped}
        present = {
            (student.key, each.lesson)
            for each in submissions + new.unfinished
            for student in each.concerned
        }
        absences = {(each.student.key, each.lesson): each for each in old.absences + new.absences}
        return Classroom(
            submissions,
            list(skipped.values()),
            [each for key, each in sorted(absences.items()) if key not in present],
            old.rostered | new.rostered,
        )


def fall(student: Student, activity: str, before: float | None, now: float | None) -> str:
    change = "ficou sem nota" if now is None else f"agora tem {decimal(now)}"
    return f"Atenção: {student.in_full} tinha {decimal(before)} em {activity}, e {change}."


def _identify(submissions: Sequence[Submission], other: Classroom) -> None:
    """A run with no sheet may know by name alone someone whom the other run knows by number."""
    known: defaultdict[object, dict[object, Student]] = defaultdict(dict)
    for lesson, student in other.people():
        if student.key[1]:
            known[lesson, student.key[0]][student.key] = student
    for each in submissions:
        if each.claimed and not each.student.number:
            enrolment = plain_id(each.student.enrolment)
            namesakes = known[each.lesson, each.student.key[0]].values()
            fitting = [one for one in namesakes if enrolment in ("", plain_id(one.enrolment))]
            if len(fitting) == 1 and (fitting[0].number or not enrolment):
                each.student = fitting[0]


def _ties(submission: Submission) -> Iterator[object]:
    """What a submission may share with the one that replaces it."""
    yield submission.path
    yield submission.owner
    if submission.digest:
        yield submission.digest, submission.clues.name


def _replaces(new: Submission, old: Submission) -> bool:
    """Only the same file does, or a notebook in place of what could not be graded."""
    same_path, same_work = new.path == old.path, bool(old.digest) and new.digest == old.digest
    if not old.results:
        if same_path:
            return same_work or old.lesson in (None, new.lesson)
        return new.owner == old.owner and bool(new.results) and old.situation != "retida"
    if new.lesson != old.lesson:
        return False
    if not old.digest:
        # Stored without one: it may be the same file, and nothing is lost if the grade holds.
        same_person = new.owner == old.owner or old.clues.name in ("", new.clues.name)
        return same_path and same_person and new.net_share >= old.net_share
    # A doubt is settled by renaming the file or by mending its `NOME`.
    return same_work and (same_path or new.owner == old.owner or not old.claimed)
