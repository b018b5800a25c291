"""Which lesson a notebook is, and which exercises it was handed out with."""

import re
from dataclasses import dataclass

from grader.classroom.reading.notebook import Notebook
from grader.engine.collection import Collection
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


def recognise(notebook: Notebook, collection: Collection, chosen: str | None) -> Assignment:
    """`chosen` settles a doubt. It does not turn one lesson's notebook into another's."""
    code = "\n".join(notebook.code)
    handout = read_handout(f"{notebook.record}\n{code}")
    lessons = {each.number: [e.id for e in each.exercises] for each in collection.lessons()}
    lesson = _from_content(notebook, code, handout, lessons, chosen)
    if not lesson:
        raise CourseError(
            f"Não achei neste notebook nenhum exercício da aula {chosen}."
            if chosen
            else "Não reconheci a aula deste notebook. Se ele é do curso, indique-a com --aula."
        )
    current = lessons[lesson]
    recorded = handout.exercises if handout and handout.lesson == lesson else ()
    exercises = [name for name in current if name in recorded]
    notices = []
    if not exercises:
        notices.append("Sem o registro dos exercícios distribuídos: valem os da aula de hoje.")
    elif added := [name for name in current if name not in recorded]:
        notices.append(f"Distribuído sem {', '.join(added)}, que fica fora da nota.")
    return Assignment(lesson, exercises or current, notices)


def _from_content(
    notebook: Notebook,
    code: str,
    handout: Handout | None,
    lessons: dict[str, list[str]],
    chosen: str | None,
) -> str | None:
    checked = set(_CHECKED.findall(code))
    defined = {function or variable for function, variable in _DEFINED.findall(code)}
    titles = {found[1] for heading in notebook.headings if (found := _TITLE.match(heading))}

    def evidence(number: str) -> tuple[bool, int, bool, bool, int]:
        names = set(lessons[number])
        # A record counts only with some of its exercises: people paste one lesson over another.
        recorded = handout is not None and handout.lesson == number
        return (
            recorded and bool(names & (checked | defined)),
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
        if names & checked or (unmarked and names & set(re.findall(r"\w+", code))):
            return chosen
    return best if most > second else None
