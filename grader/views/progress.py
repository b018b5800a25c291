"""The course map, the printable summary, and what the transfers report."""

import base64
import sys
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from grader.course import COURSE
from grader.course.familias import family, family_ids
from grader.engine.lesson import Lesson
from grader.progress import practice, store, transfer
from grader.progress.marks import Marks
from grader.views.html import View, note, panel, paragraph

_CELL = Markup(
    '<{0} style="text-align:{1};padding:2px 8px;font-size:13px;overflow-wrap:normal">{2}</{0}>'
)
_PAGE = Markup(
    '<!doctype html><html lang="pt-BR"><meta charset="utf-8"><title>Resumo do curso</title>'
    '<body style="font-family:sans-serif;max-width:40em;margin:3em auto">'
    "<h1>Ferramentas para LLMs</h1><h2>{name}</h2><p>{title}</p>{table}"
    "<p>Resumo de estudo, gerado no computador de quem fez o curso. Não é um certificado.</p>"
)


@dataclass(frozen=True)
class _Standing:
    lesson: Lesson
    exercises_left: list[str]
    questions_left: list[str]
    begun: bool

    @classmethod
    def of(cls, lesson: Lesson, marks: Marks) -> "_Standing":
        exercises = {each.id: marks.exercicios.get(each.id) for each in lesson.exercises}
        questions = {each.id: marks.perguntas.get(each.id) for each in lesson.questions}
        return cls(
            lesson,
            [name for name, mark in exercises.items() if mark != 1],
            [name for name, mark in questions.items() if mark != 1],
            any(mark is not None for mark in (exercises | questions).values()),
        )

    @property
    def done(self) -> bool:
        return not (self.exercises_left or self.questions_left)

    def row(self) -> tuple[str, str, str]:
        sign = "✓" if self.done else "◐" if self.begun else "○"
        exercises, questions = len(self.lesson.exercises), len(self.lesson.questions)
        return (
            f"{sign} {self.lesson.number} · {self.lesson.title}",
            f"{exercises - len(self.exercises_left)} de {exercises}",
            f"{questions - len(self.questions_left)} de {questions}",
        )

    def next_step(self) -> str:
        if self.exercises_left:
            task = f"o exercício `{self.exercises_left[0]}`"
        else:
            task = f'a pergunta `quiz("{self.questions_left[0]}")`'
        return f"Próximo passo: {task}, na aula {self.lesson.number} ({self.lesson.title})."


def course_map() -> View:
    marks = store.current().load()
    standings = [_Standing.of(lesson, marks) for lesson in COURSE.lessons()]
    left = [standing for standing in standings if not standing.done]
    title = f"{len(standings) - len(left)} de {len(standings)} aulas concluídas"
    lines = [left[0].next_step() if left else "Você terminou o curso.", *_warnings()]
    rows = [standing.row() for standing in standings]
    table = _table(("Aula", "Exercícios", "Perguntas"), rows)
    text = [title, *lines, *("{}: {} exercícios, {} perguntas".format(*row) for row in rows)]
    if practised := _practice_rows(marks):
        table += _table(("Treino", "Tentados", "Resolvidos sem a solução"), practised)
        text += ["Treino de {}: tentados {}, resolvidos {}".format(*row) for row in practised]
    body = [*map(paragraph, lines), table, _summary_link(title, table)]
    return View(panel("info" if left else "good", title, body), "\n".join(text))


def _practice_rows(marks: Marks) -> list[tuple[str, str, str]]:
    histories = practice.histories(marks)
    practised = map(family, filter(histories.__contains__, family_ids()))
    return [
        (
            f"{each.skill} (aula {each.lesson})",
            str(len(histories[each.id].tried)),
            str(len(histories[each.id].solved)),
        )
        for each in sorted(practised, key=lambda each: each.lesson)
    ]


def _warnings() -> list[str]:
    current = store.current()
    warnings = []
    if transfer.will_be_lost():
        warnings.append(
            "Atenção: este progresso some quando o Colab desligar a máquina. Para mantê-lo, rode "
            f"{store.MOUNT_DRIVE}."
        )
    if current.trouble:
        warnings.append(current.warning())
    warnings += [f"Um arquivo danificado foi posto de lado: {path}" for path in current.set_aside()]
    return warnings


def _table(heading: tuple[str, str, str], rows: list[tuple[str, str, str]]) -> Markup:
    def line(tag: str, cells: tuple[str, str, str]) -> Markup:
        aligned = zip(("left", "right", "right"), cells, strict=True)
        return Markup("<tr>{}</tr>").format(Markup().join(_CELL.format(tag, *a) for a in aligned))

    lines = [line("th", heading), *(line("td", row) for row in rows)]
    return Markup('<table style="margin:8px 0;table-layout:auto;color:inherit">{}</table>').format(
        Markup().join(lines)
    )


def _summary_link(title: str, table: Markup) -> Markup:
    name = getattr(sys.modules["__main__"], "NOME", "")
    page = _PAGE.format(name=name, title=title, table=table)
    return Markup(
        '<a download="resumo-do-curso.html" href="data:text/html;base64,{}">'
        "Baixar o resumo para imprimir</a>"
    ).format(base64.b64encode(page.encode()).decode())


def _counted(marks: Marks) -> str:
    exercises, questions = (
        sum(mark == 1 for name, mark in part.items() if not name.startswith(practice.PREFIX))
        for part in (marks.exercicios, marks.perguntas)
    )
    counts = f"Exercícios concluídos: {exercises}. Perguntas acertadas: {questions}."
    solved = sum(len(each.solved) for each in practice.histories(marks).values())
    return f"{counts} Treinos resolvidos: {solved}." if solved else counts


def exported(file: str | Path) -> View:
    marks = transfer.export_to(Path(file).expanduser())
    call = transfer.import_call(Path(Path(file).name))
    next_step = f"No outro computador, ponha o arquivo ao lado da aula e rode `{call}`."
    return note("good", f"✓ Progresso gravado em {file}", _counted(marks), next_step)


def imported(file: str | Path) -> View:
    marks = transfer.import_from(Path(file).expanduser())
    return note("good", f"✓ Juntei {file} ao seu progresso", _counted(marks), *_warnings())


def kept_in_drive() -> View:
    folder = transfer.keep_in_drive()
    reminder = "Cada aula do Colab roda numa máquina nova: repita esta chamada em cada uma."
    return note("good", f"✓ O progresso fica no seu Drive, na pasta {folder.name}", reminder)
