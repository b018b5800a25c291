"""Which lesson a notebook is, and which exercises it was handed out with."""

import re
from dataclasses import dataclass

from grader.classroom.reading.notebook import Notebook
from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.handout import Handout, read_handout

_CHECKED = re.compile(r"""verificar\(\s*(?:exercicio\s*=\s*)?["'](\w+)""")
_DEFINED = re.compile(r"^(?:(?:async )?def |class )(\w+)|^(\w+) *[:=]", re.MULTILINE)
_TITLE = re.compile(r"#\s(\d\d)\s·")


@dataclass(frozen=True)
class Assignment:
    lesson: str
    exercises: list[str]
    notices: list[str]
    overridden: bool


def recognise(notebook: Notebook, chosen: str | None) -> Assignment:
    code = "\n".join(notebook.code)
    handout = read_handout(f"{notebook.record}\n{code}")
    found = _from_content(notebook, code, handout)
    lesson = chosen or found
    if not lesson:
        raise CourseError(
            "Não reconheci a aula deste notebook. Se ele é do curso, indique-a com --aula."
        )
    notices = []
    if overridden := found not in (None, lesson):
        notices.append(f"Parece ser da aula {found}, e foi corrigido como aula {lesson}.")
    current = _exercises(lesson)
    recorded = handout.exercises if handout and handout.lesson == lesson else ()
    exercises = [name for name in current if name in recorded]
    if not exercises:
        notices.append("Sem o registro dos exercícios distribuídos: valem os da aula de hoje.")
    elif added := [name for name in current if name not in recorded]:
        notices.append(f"Distribuído sem {', '.join(added)}, que fica fora da nota.")
    return Assignment(lesson, exercises or current, notices, overridden)


def _from_content(notebook: Notebook, code: str, handout: Handout | None) -> str | None:
    checked = set(_CHECKED.findall(code))
    defined = {function or variable for function, variable in _DEFINED.findall(code)}
    titles = {found[1] for heading in notebook.headings if (found := _TITLE.match(heading))}

    def evidence(number: str) -> tuple[bool, int, bool, bool, int]:
        names = set(_exercises(number))
        # A record counts only with some of its exercises: people paste one lesson over another.
        recorded = handout is not None and handout.lesson == number
        return (
            recorded and bool(names & (checked | defined)),
            len(names & checked),
            recorded,
            number in titles,
            len(names & defined),
        )

    best, second, *_ = sorted(((evidence(n), n) for n in COURSE.lesson_numbers()), reverse=True)
    return best[1] if best[0] > second[0] else None


def _exercises(number: str) -> list[str]:
    return [exercise.id for exercise in COURSE.lesson(number).exercises]
