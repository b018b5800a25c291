"""Which lesson a notebook is, and which exercises it was handed out with."""

import re
from dataclasses import dataclass, field

from grader.classroom.reading.copies import has_hidden_checks
from grader.classroom.reading.notebook import Notebook
from grader.course.obstacles import outdated, uninstalled
from grader.engine.collection import Collection
from grader.engine.lesson import Lesson
from grader.errors import CourseError
from grader.notebooks.handout import Handout, read_handout

_CHECKED = re.compile(r"""verificar\(\s*(?:exercicio\s*=\s*)?["'](\w+)""")
_DEFINED = re.compile(r"^(?:(?:async )?def |class )(\w+)|^(\w+) *[:=]", re.MULTILINE)
_TITLE = re.compile(r"#\s(\d\d)\s·")


@dataclass(frozen=True)
class Assignment:
    lesson: str
    exercises: list[str]
    notices: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # In an exam, the student's paper, and the question that each of its exercises is.
    paper: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    # Why it must not even be run: any grade that it got here would be unfair.
    obstacle: str = ""


@dataclass(frozen=True)
class LessonSigns:
    code: str
    handout: Handout | None
    checked: set[str]
    defined: set[str]

    @classmethod
    def of(cls, notebook: Notebook) -> "LessonSigns":
        code = "\n".join(notebook.code)
        defined = {function or variable for function, variable in _DEFINED.findall(code)}
        handout = read_handout(f"{notebook.record}\n{code}")
        return cls(code, handout, set(_CHECKED.findall(code)), defined)

    @property
    def names(self) -> set[str]:
        return self.checked | self.defined


def recognise(notebook: Notebook, collection: Collection, chosen: str | None) -> Assignment:
    """`chosen` settles a doubt. It does not turn one lesson's notebook into another's."""
    contents = LessonSigns.of(notebook)
    if not collection.public:
        assignment = _of_an_activity(contents, next(collection.lessons()))
        if has_hidden_checks(notebook):
            assignment.doubts.append(
                "Traz os critérios ocultos, que só existem no seu notebook. Se veio de um aluno, "
                "ele teve acesso às suas respostas."
            )
        return assignment
    if (handout := contents.handout) and handout.own and contents.checked <= {*handout.exercises}:
        raise CourseError("Este notebook é de uma atividade ou prova: corrija-o com --atividade.")
    lessons = {each.number: [e.id for e in each.exercises] for each in collection.lessons()}
    lesson = _from_content(notebook, contents, lessons, chosen)
    if not lesson:
        raise CourseError(
            f"Não achei neste notebook nenhum exercício da aula {chosen}."
            if chosen
            else "Não reconheci a aula deste notebook. Se ele é do curso, indique-a com --aula."
        )
    current = lessons[lesson]
    if obstacle := _obstacle(lesson, contents):
        return Assignment(lesson, current, obstacle=obstacle)
    recorded = handout.exercises if handout and handout.lesson == lesson else ()
    exercises = [name for name in current if name in recorded]
    notices = []
    if not exercises:
        notices.append("Sem o registro dos exercícios distribuídos: valem os da aula de hoje.")
    elif added := [name for name in current if name not in recorded]:
        notices.append(f"Distribuído sem {', '.join(added)}, que fica fora da nota.")
    return Assignment(lesson, exercises or current, notices)


def _obstacle(lesson: str, contents: LessonSigns) -> str:
    if reason := outdated(lesson, contents.handout, contents.code):
        return (
            f"Sem nota: {reason} Corrija-o com a versão do curso que você distribuiu, em outro "
            "ambiente virtual, ou peça a aula de hoje."
        )
    reason = uninstalled([lesson])
    return reason and f"Sem nota: {reason} e corrija de novo."


def _of_an_activity(contents: LessonSigns, lesson: Lesson) -> Assignment:
    """Every exercise counts, whatever the record says: a student can write another record."""
    exercises, handout = [each.id for each in lesson.exercises], contents.handout
    recorded = set(handout.exercises if handout else ())
    is_its_own = handout and handout.own and handout.lesson == lesson.number
    # The teacher may have renamed her file, and two tasks may share an exercise's name.
    is_renamed = handout and handout.own and recorded == set(exercises)
    was_pasted_over = (contents.checked - recorded).intersection(exercises)
    if handout and not (is_its_own or is_renamed or was_pasted_over):
        other = f"atividade {handout.lesson}" if handout.own else f"aula {handout.lesson}"
        raise CourseError(f"Este é o notebook da {other}, e não o de {lesson.number}.")
    if not (is_its_own or contents.names.intersection(exercises)):
        raise CourseError(f"Não achei neste notebook nenhum exercício de {lesson.number}.")
    if is_its_own and (added := [name for name in exercises if name not in recorded]):
        doubt = (
            f"O notebook diz ter sido distribuído sem {', '.join(added)}, que contei na nota. Se "
            "você acrescentou isso depois, corrija com a versão que distribuiu."
        )
        return Assignment(lesson.number, exercises, doubts=[doubt])
    return Assignment(lesson.number, exercises)


def _from_content(
    notebook: Notebook, contents: LessonSigns, lessons: dict[str, list[str]], chosen: str | None
) -> str | None:
    handout, checked, defined = contents.handout, contents.checked, contents.defined
    titles = {found[1] for heading in notebook.headings if (found := _TITLE.match(heading))}

    def evidence(number: str) -> tuple[bool, int, bool, bool, int]:
        names = set(lessons[number])
        # A record counts only with some of its exercises: people paste one lesson over another.
        recorded = handout is not None and handout.lesson == number
        return (
            recorded and bool(names & contents.names),
            len(names & checked),
            recorded,
            number in titles,
            len(names & defined),
        )

    nothing = (False, 0, False, False, 0)
    ranked = sorted(((evidence(number), number) for number in lessons), reverse=True)
    (most, best), (second, _), *_ = *ranked, (nothing, "")
    if chosen:
        names = set(lessons[chosen])
        # Defining a name proves little against another lesson's marks: lessons reuse functions.
        unmarked = not any(most[:-1])
        if names & checked or (unmarked and names & set(re.findall(r"\w+", contents.code))):
            return chosen
    return best if most > second else None
