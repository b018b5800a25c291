"""A teacher's notebook as a collection of one lesson."""

import ast
import re
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.activities.cells import SourceCell, read_cells
from grader.activities.dependencies import prelude, statements, without_magics
from grader.engine.collection import Collection, digest_of
from grader.engine.declared import Declared, declared_in
from grader.engine.exercise import Exercise
from grader.engine.lesson import Lesson
from grader.errors import CourseError
from grader.notebooks.answers import Solution, answered_id, without_closing_call
from grader.notebooks.cells import run_source
from grader.notebooks.handout import read_handout

_IN_EVERY_NOTEBOOK = "from IPython.display import display"


def lesson_id(name: str) -> str:
    """What a file's or a folder's name is called in records and reports."""
    return re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", name)).strip("-") or "atividade"


@dataclass
class Task:
    """An exercise as the students get it, and the cells that make it."""

    exercise: Exercise
    declaration: SourceCell
    answer: SourceCell
    solution: Solution
    hidden: list[tuple[SourceCell, Exercise]] = field(default_factory=list)

    @property
    def whole(self) -> Exercise:
        extra = [check for _, each in self.hidden for check in each.checks]
        return replace(self.exercise, checks=[*self.exercise.checks, *extra])


class Activity(Collection):
    """It holds the notebook's content, so a confined process needs no sight of the file."""

    public = False

    def __init__(self, path: Path, content: bytes, number: str) -> None:
        self.path = path
        self.number = number
        self.cells = read_cells(path.name, content)
        self._content = content
        self._declared: tuple[dict[str, Task], Declared] | None = None

    @classmethod
    def open(cls, path: Path, number: str = "") -> "Activity":
        try:
            activity = cls(path.absolute(), path.read_bytes(), number or lesson_id(path.stem))
        except OSError:
            raise CourseError(f"Não consegui ler {path}. Confira o caminho.") from None
        if any(read_handout(cell.source) for cell in activity.cells if cell.role == "setup"):
            raise CourseError(
                f"{path} é uma cópia para alunos. Indique o notebook em que você escreveu a "
                "atividade, com as respostas e as células `# corretor`."
            )
        return activity

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_declared": None}

    def forget_declarations(self) -> None:
        self._declared = None

    @property
    def tasks(self) -> dict[str, Task]:
        return self._declarations()[0]

    @property
    def answer_names(self) -> list[str]:
        """The exercises' ids, read without running any declaration."""
        return [answered_id(each.source) or "" for each in self.cells if each.role == "answer"]

    @property
    def statements(self) -> set[str]:
        return {self._statement(each) for each in self.cells if each.role == "answer"}

    @property
    def questions(self) -> set[str]:
        return set(self._declarations()[1].questions)

    def lesson_numbers(self) -> list[str]:
        return [self.number]

    def notebook(self, number: str) -> Path:
        return self.path

    def solved(self, number: str) -> bytes:
        return self._content

    def solutions(self, number: str) -> dict[str, Solution]:
        return {name: task.solution for name, task in self.tasks.items()}

    def digest(self) -> str:
        return digest_of([self.number, *(c.source for c in self.cells if c.role != "setup")])

    def _load(self, number: str) -> Lesson:
        texts = "\n".join(cell.source for cell in self.cells if cell.role == "text")
        title = found[1] if (found := re.search(r"^# +(.*\S)", texts, re.M)) else self.number
        return Lesson(self.number, title, [task.whole for task in self.tasks.values()], [])

    def _declarations(self) -> tuple[dict[str, Task], Declared]:
        if self._declared is None:
            names: dict[str, Any] = {"__name__": "__main__"}
            tasks = self._visible(names)
            # In a copy, so that no visible check comes to depend on what the students do not get.
            self._add_hidden(tasks, dict(names))
            self._declared = tasks, declared_in(names)
        return self._declared

    def _visible(self, names: dict[str, Any]) -> dict[str, Task]:
        declared, places = declared_in(names), dict[str, SourceCell]()
        for cell in (each for each in self.cells if each.role == "corretor"):
            before = dict(declared.exercises)
            self._run(cell, names)
            if declared.hidden:
                raise cell.mistake("os alunos veriam isto: `hidden` fica numa célula `# oculto`.")
            for name, exercise in declared.exercises.items():
                if before.get(name, exercise) is not exercise:
                    raise cell.mistake(f"`{name}` já foi declarado na {places[name].at + 1}ª.")
                places.setdefault(name, cell)
        tasks: dict[str, Task] = {}
        for cell in (each for each in self.cells if each.role == "answer"):
            name = answered_id(cell.source) or ""
            if name in tasks:
                raise cell.mistake(
                    f"a resposta de `{name}` já está na {tasks[name].answer.at + 1}ª."
                )
            if name not in places or places[name].at > cell.at:
                raise cell.mistake(
                    f'falta, acima dela, uma célula `# corretor` com `Exercise(id="{name}", ...)`.'
                )
            tasks[name] = Task(declared.exercises[name], places[name], cell, self._solution(cell))
        for name, cell in places.items():
            if name not in tasks:
                closing = f'verificar("{name}", {name})'
                raise cell.mistake(f"falta a sua resposta, numa célula que termine em `{closing}`.")
        if not tasks:
            raise CourseError(
                f"{self.path.name} não declara nenhum exercício numa célula `# corretor`. "
                "`grader nova exemplo.ipynb` mostra como."
            )
        return tasks

    def _add_hidden(self, tasks: dict[str, Task], names: dict[str, Any]) -> None:
        for cell in (each for each in self.cells if each.role == "oculto"):
            declared = declared_in(names, afresh=True)
            self._run(cell, names)
            if declared.exercises or declared.questions:
                raise cell.mistake("`Exercise` e `Question` ficam numa célula `# corretor`.")
            asserts = any(isinstance(each, ast.Assert) for each in statements(cell.source))
            if asserts and not declared.hidden:
                raise cell.mistake(
                    "um `assert` solto não confere os alunos. Ponha-o numa função com "
                    '`@criterion("rótulo")`, e passe-a a `hidden("id", ...)`.'
                )
            for name, checks in declared.hidden.items():
                if name not in tasks:
                    raise cell.mistake(f"`{name}` não é um dos exercícios: {', '.join(tasks)}.")
                tasks[name].hidden.append((cell, replace(tasks[name].exercise, checks=checks)))

    def _run(self, cell: SourceCell, names: dict[str, Any]) -> None:
        label = f"{cell.role} {cell.at + 1} de {self.number}"
        unseen = ", e um critério à vista não enxerga as respostas nem as células `# oculto`"
        with cell.blamed("o código", label, unseen if cell.role == "corretor" else ""):
            run_source(self._prelude(cell, cell.source), f"antes de {label}", names)
            run_source(without_magics(cell.source), label, names)

    def _prelude(self, cell: SourceCell, source: str) -> str:
        # A visible check never sees an answer of the teacher's: the student's is in its place.
        roles = ("demonstration",) if cell.role == "corretor" else ("demonstration", "answer")
        above = [each.source for each in self.cells[: cell.at] if each.role in roles]
        return prelude(source, [_IN_EVERY_NOTEBOOK, *map(without_closing_call, above)])

    def _statement(self, answer: SourceCell) -> str:
        texts = (each for each in reversed(self.cells[: answer.at]) if each.role == "text")
        return next((each.source.strip() for each in texts), "")

    def _solution(self, cell: SourceCell) -> Solution:
        source = without_magics(without_closing_call(cell.source))
        name = answered_id(cell.source) or ""
        return Solution(name, self._statement(cell), source, self._prelude(cell, source))
