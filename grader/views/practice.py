"""`treinar`: choosing a skill, showing a new exercise on it, and finding that exercise again."""

import random
import re
from dataclasses import dataclass
from datetime import date

from grader.course import COURSE
from grader.course.familias import families, family, family_ids
from grader.course.familias._family import Family
from grader.course.familias._practice import Practice, fresh, named
from grader.errors import CourseError
from grader.notebooks.answers import Solution, answer_cell
from grader.progress import practice, store
from grader.progress.marks import Marks
from grader.progress.practice import SkillHistory
from grader.settings import running_shell
from grader.text import clip
from grader.views import lookup

_EXAMPLE = '`from grader import treinar; treinar("02")`'
# Shown in this kernel, and perhaps not tried yet: (family, seed).
_shown: list[tuple[str, int]] = []


@dataclass(frozen=True, repr=False)
class PracticeSheet:
    """`nome` is the exercise's, and `codigo` is its cell."""

    nome: str
    codigo: str
    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.markdown.replace("\\$", "$")


def practise(wanted: object) -> PracticeSheet:
    if not family_ids():
        raise CourseError(
            "Aqui o curso foi instalado por uma atividade, que não traz os treinos. Treine numa "
            "das aulas ou, no seu computador, instale o curso inteiro, como no README."
        )
    if isinstance(wanted, str) and (earlier := named(wanted)):
        return _sheet(earlier, "", "O código inicial era este:")
    marks = store.current().load()
    histories = practice.histories(marks)
    chosen, reason = _choose(wanted, marks, histories)
    used = {seed for each, seed in _shown if each == chosen.id}
    new = fresh(chosen, used | histories.get(chosen.id, SkillHistory()).tried)
    _shown.append((chosen.id, new.seed))
    if not (shell := running_shell()):
        return _sheet(new, reason, "Comece por este código:")
    shell.set_next_input(_cell(new))
    # Nothing tells a kernel whether the page made the cell.
    where = "O código inicial está numa célula nova, logo abaixo. Se ela não apareceu, copie daqui:"
    return _sheet(new, reason, where)


def recall(name: str) -> None:
    """If that is the name of a practice exercise, `verificar` and the others come to know it."""
    if not (found := named(name)):
        return
    family_id, seed, variant = found.family.id, found.seed, found.variant
    solution = Solution(name, variant.statement, variant.answer)

    def keep(mark: float) -> str:
        practice.keep_attempt(family_id, seed, mark)
        return store.current().warning()

    def revealed() -> None:
        practice.keep_reveal(family_id, seed)

    lookup.add(lookup.Found(variant.exercise(), lambda: solution, keep, solution.defined, revealed))


def _cell(shown: Practice) -> str:
    name = shown.variant.id
    # Running `treinar` again replaces the statement above this cell with another.
    opening = f'# Enunciado: from grader import treinar; treinar("{name}")\n'
    opening += "from grader import dica, solucao, verificar\n"
    return answer_cell(name, opening + shown.variant.starter.strip())


def _sheet(shown: Practice, reason: str, where: str) -> PracticeSheet:
    variant, cell = shown.variant, _cell(shown)
    parts = [
        f"### Treino · {variant.title}",
        f"*Aula {shown.family.lesson}: {shown.family.skill}.* {reason}".strip(),
        variant.statement,
        f'Se travar, rode `dica("{variant.id}")`. {where}',
        f"```python\n{cell}\n```",
    ]
    return PracticeSheet(variant.id, cell, "\n\n".join(parts))


def _choose(wanted: object, marks: Marks, histories: dict[str, SkillHistory]) -> tuple[Family, str]:
    if isinstance(wanted, str) and wanted in family_ids():
        return family(wanted), ""
    if wanted is not None:
        return _neediest(_of_the_lesson(wanted), marks, histories)[0], ""
    every = families()
    begun = {number for number in {each.lesson for each in every} if _marks_in(number, marks)}
    if studied := [each for each in every if each.lesson in begun or each.id in histories]:
        return _neediest(studied, marks, histories)
    first = _neediest(_of_the_lesson(every[0].lesson), marks, histories)[0]
    return first, (
        "Começo por aqui porque não achei, no progresso desta máquina, exercícios feitos nas aulas "
        f"que têm treino. Para escolher a aula, passe o número dela: {_EXAMPLE}."
    )


def _of_the_lesson(wanted: object) -> list[Family]:
    every = families()
    number = re.fullmatch(r"(?:aula)?\s*([0-9]{1,2})", str(wanted).strip().lower())
    if number and (found := [each for each in every if each.lesson == number[1].zfill(2)]):
        return found
    problem = f"A aula {number[1].zfill(2)}" if number else f"`{clip(repr(wanted), 60)}`"
    problem += " não tem treino" if number else " não é uma aula nem o nome de um treino"
    first, *_, last = sorted(each.lesson for each in every)
    raise CourseError(
        f"{problem}. Há treino para as aulas {first} a {last}: rode, por exemplo, {_EXAMPLE}."
    )


def _marks_in(number: str, marks: Marks) -> dict[str, float]:
    ids = (each.id for each in COURSE.lesson(number).exercises)
    return {each: marks.exercicios[each] for each in ids if each in marks.exercicios}


def _neediest(
    options: list[Family], marks: Marks, histories: dict[str, SkillHistory]
) -> tuple[Family, str]:
    needs = {
        each.id: _need(each, marks, histories.get(each.id, SkillHistory())) for each in options
    }
    # Among equals, the one that this kernel has shown least, and then any.
    shown = [each for each, _ in _shown]
    shuffled = random.Random().sample(options, len(options))
    chosen = max(shuffled, key=lambda each: (needs[each.id][0], -shown.count(each.id)))
    return chosen, f"Escolhi este tema porque {needs[chosen.id][1]}."


def _need(chosen: Family, marks: Marks, history: SkillHistory) -> tuple[tuple[int, float], str]:
    """How much the skill needs revisiting, and why."""
    days = max((date.today() - history.last_day).days, 0)
    when = {0: "hoje", 1: "ontem"}.get(days, f"há {days} dias")
    if history.stuck:
        return (3, days), f"o último treino dele, {when}, ficou sem um acerto por conta própria"
    if history.solved:
        # Each right answer doubles the time that the skill can wait.
        overdue = (days + 1) / 2 ** min(len(history.solved), 20)
        count = f"{len(history.solved)} acerto{'s' * (len(history.solved) > 1)}"
        return (0, overdue), f"chegou a vez de revê-lo: você tem {count} nele, e treinou {when}"
    if weak := [name for name, mark in _marks_in(chosen.lesson, marks).items() if mark < 1]:
        return (2, 0), f"o exercício `{weak[0]}`, dessa aula, ainda não está correto"
    return (1, -int(chosen.lesson)), "você já esteve nessa aula e ainda não o treinou"
