"""Which of an exam's papers grades a notebook: that of whoever handed it in."""

from collections import Counter
from collections.abc import Sequence

from grader.activities.exam import KEYS, RECORD, Exam, Paper
from grader.classroom.matching import ANONYMOUS, Match, Roster, listed
from grader.classroom.reading.copies import has_hidden_checks
from grader.classroom.reading.files import File
from grader.classroom.reading.lessons import Assignment, LessonSigns
from grader.classroom.reading.names import comparable
from grader.classroom.reading.notebook import Notebook
from grader.classroom.reading.students import Clues, Student
from grader.classroom.records import Classroom, Submission
from grader.errors import CourseError


class Papers:
    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._of = {Student(p.name, ids=(p.enrolment,)): p for p in exam.papers.values()}
        self.roster = Roster(self._of)

    def refuse_own_folder(self, files: Sequence[File]) -> None:
        """Its blank papers are signed, and would pass for submissions."""
        record = (self._exam.folder / RECORD).read_bytes()
        for each in files:
            # By its content, which no student has: a name alone would let one halt the class.
            if each.path.endswith(RECORD) and each.size == len(record) and each.read() == record:
                raise CourseError(
                    f"A pasta da prova {self._exam.number} está no meio das entregas. Leve "
                    f"{each.path}, {KEYS}/ e as provas em branco para uma pasta fora delas."
                )

    def assign(self, notebook: Notebook, clues: Clues) -> Assignment:
        if has_hidden_checks(notebook):
            # It is signed by its student, and would pass for a perfect submission.
            raise CourseError(
                "Este notebook traz os critérios ocultos: é um gabarito, e não conta. Se a cópia é "
                "sua, tire-a das entregas. Se veio de um aluno, ele teve acesso ao gabarito."
            )
        contents = LessonSigns.of(notebook)
        owners = self.roster.match(clues, self._of).owners
        own = self._of[owners[0]] if owners else None
        written = self._written_on(notebook, contents, own)
        if not (paper := own or written) or not (written or contents.names & _names(paper)):
            raise CourseError(f"Este notebook não é de nenhuma das provas de {self._exam.number}.")
        if paper is not own:
            doubts = [
                f"É a prova de {_called(paper)}, e corrigi por esse gabarito. Se foi outro aluno "
                "que a entregou, esta nota não é a da prova dele."
            ]
        elif written and written is not own:
            doubts = [
                f"Entregou a prova de {_called(written)}. Corrigi pelas questões sorteadas para "
                f"{paper.name}."
            ]
        else:
            doubts = self._borrowed(contents, paper)
        exercises = list(paper.key.answer_names)
        labels = dict(zip(exercises, self._exam.questions, strict=True))
        return Assignment(self._exam.number, exercises, [], doubts, paper.key.number, labels)

    def _written_on(
        self, notebook: Notebook, contents: LessonSigns, own: Paper | None
    ) -> Paper | None:
        """By its statements or, where those were edited or deleted, by its record."""
        texts = {text.strip() for text in notebook.texts}
        whole = [each for each in self._of.values() if each.key.statements <= texts]
        whole = [own] if own and own in whole else whole  # Two papers may have come out the same.
        recorded = self._exam.papers.get(contents.handout.lesson) if contents.handout else None
        if contents.handout and not recorded and not whole:
            raise CourseError(f"Este notebook é de outra tarefa, e não de {self._exam.number}.")
        strangers = [each for each in (recorded, *whole) if each and each is not own]
        return next(iter(strangers), own if recorded or whole else None)

    def _borrowed(self, contents: LessonSigns, own: Paper) -> list[str]:
        foreign = contents.checked - _names(own)
        lenders = [each for each in self._of.values() if foreign & _names(each)]
        if not lenders:
            return []
        names = sorted({name for each in lenders for name in foreign & _names(each)})
        likeliest = [each for each in lenders if _names(each).issuperset(names)] or lenders
        whose = " ou ".join(map(_called, likeliest[:3])) + ", entre outros" * (len(likeliest) > 3)
        return [f"Traz respostas da prova de outro aluno ({', '.join(names)}), como a de {whose}."]

    def unsure(self, files: Sequence[Submission], sheet: Roster) -> dict[str, Match]:
        """By path, the files whose row in the sheet may not be the student of their paper.

        A sheet with no matrículas tells namesakes apart, but not which paper is whose. That is
        left alone only where each of their papers came from one of them.
        """
        sent = [(each, row) for each in files for row in sheet.match(each.clues).owners]
        senders = Counter(key for key, _ in {(each.key, row) for each, row in sent})
        doubts = {}
        for file, row in sent:
            own = self._may_be_of(row)
            possible = own or ({file.key} if ANONYMOUS.fullmatch(comparable(row.name)) else set())
            one_each = all(senders[each] == 1 for each in possible)
            if own != {file.key} and not (one_each and file.key in possible):
                doubt = (
                    f"{row.in_full} entregou a prova de {_called(self._exam.papers[file.key])}, e "
                    "a planilha não confirma que é a mesma pessoa. Se é, ponha a matrícula na "
                    "linha dessa pessoa, numa coluna Matrícula (no Canvas, SIS User ID)."
                )
                suspects = {one for each, one in sent if each is file}
                doubts[file.path] = Match(doubt=doubt, suspects=suspects)
        return doubts

    def _may_be_of(self, row: Student) -> set[str]:
        named = self.roster.match(Clues(name=row.name), self._of)
        enrolled = [one for each in row.ids for one in self.roster.enrolled(each)]
        return {self._of[each].key.number for each in enrolled or named.owners or named.suspects}


def of_absent_namesakes(
    found: Classroom, roster: Roster, rows: Sequence[Student]
) -> dict[str, Match]:
    """An exam comes signed, so its matrícula says whose paper it is, and not who sent it."""
    known = {row.number for row in [*rows, *roster.students] if any(map(roster.enrolled, row.ids))}
    doubts = {}
    for each in found.submissions:
        name, label = comparable(each.student.name), each.clues.label
        twins = {one.student for one in found.absences if comparable(one.student.name) == name}
        if twins and each.claimed and label and label.number not in known:
            doubt = f"Só o nome diz quem a enviou, e pode ter sido {listed(twins)}."
            doubts[each.path] = Match(doubt=doubt, suspects={each.student, *twins})
    return doubts


def _names(paper: Paper) -> set[str]:
    return set(paper.key.answer_names)


def _called(paper: Paper) -> str:
    return f"{paper.name} (nº {paper.enrolment})"
