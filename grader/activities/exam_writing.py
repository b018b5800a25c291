"""Drawing an exam for each student, and writing it as an activity."""

import random
import re
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from grader.activities.activity import Activity, lesson_id
from grader.activities.exam import HANDOUTS, KEYS, RECORD, Candidate, ExamQuestion, ExamRecord
from grader.activities.handout import STUDENTS_INSTALL, handout, numbered, save, students_bundle
from grader.activities.proof import prove, prove_fit_to_hand_out
from grader.course import COURSE
from grader.course.familias import families, family
from grader.errors import CourseError
from grader.notebooks.answers import answer_cell

if TYPE_CHECKING:
    from grader.course.familias._family import Variant

USUAL_QUESTIONS = 4
_PICKY_DRAWS = 8
_MOST_DRAWS = 200
# How many places apart in the roster two students still count as neighbours.
_NEAR = 2
_RANGE = re.compile(r"(\d{1,2})(?:-(\d{1,2}))?")
_INSTRUCTIONS = """\
# Prova

Esta prova foi sorteada para você: a de cada colega é outra. Rode as células em ordem, também as \
recolhidas, e escreva cada resposta na célula que termina em `verificar`.

Rode `verificar` quantas vezes quiser. A correção repete os critérios com outros valores, então \
resolva o que o enunciado pede, e não só os exemplos. Não há `dica`, `solucao` nem `tutor`."""
_OPENING = "from grader import dica, solucao, tutor, verificar"
_NO_HELP = "\n\nfrom grader.checking import without_help\n\nwithout_help()"
_CLOSING = """\
## Como entregar

Confira o `NOME` e a `MATRICULA` lá em cima, salve e entregue este arquivo. No Colab, use \
**Arquivo → Fazer download → .ipynb**."""


@dataclass(frozen=True)
class Sitting:
    record: ExamRecord
    added: list[Candidate]
    # Those who have an exam and are no longer in the roster.
    gone: list[Candidate]
    # Those whom the roster now calls otherwise, each with the earlier name.
    renamed: list[tuple[str, Candidate]]


def set_exam(
    folder: Path,
    lessons: str,
    students: Sequence[tuple[str, str]],
    questions: int | None,
    plain_id: Callable[[str], str],
) -> Sitting:
    """`students` are names and matrículas; two of those are one if their `plain_id` is.

    No seed is replaced and no notebook is written over: only what is missing is made.
    """
    record = _record(folder, _lesson_numbers(lessons), questions)
    known = {plain_id(each.matricula): each for each in record.alunos}
    drawn = {key: _variants(record, each) for key, each in known.items()}
    keys, added, renamed = [plain_id(enrolment) for _, enrolment in students], [], []
    for at, (name, enrolment) in enumerate(students):
        if not keys[at] or keys[at] in keys[:at]:
            trouble = f"repete a matrícula {enrolment}" if keys[at] else "está sem matrícula"
            raise CourseError(f"Na lista de alunos, {name} {trouble}.")
        if keys[at] not in known:
            near = [drawn[key] for key in keys[max(at - _NEAR, 0) : at + _NEAR + 1] if key in drawn]
            seeds, drawn[keys[at]] = _draw(record.questoes, near, list(drawn.values()))
            file, code = _file_name(enrolment, record), f"prova-{secrets.token_hex(6)}"
            known[keys[at]] = Candidate(enrolment, name, file, code, seeds)
            record.alunos.append(known[keys[at]])
            added.append(known[keys[at]])
        elif (before := known[keys[at]]).nome != name:
            known[keys[at]] = replace(before, nome=name)
            record.alunos[record.alunos.index(before)] = known[keys[at]]
            renamed.append((before.nome, known[keys[at]]))
    # First, so that an interrupted run leaves no exam whose seeds are lost.
    save(record.dump(), folder / RECORD)
    bundle = None
    for key, each in known.items():
        if not (solved := folder / KEYS / each.arquivo).exists():
            save(_key(each, drawn[key]), solved)
        if not (target := folder / HANDOUTS / each.arquivo).exists():
            bundle = bundle or students_bundle()
            activity = Activity.open(solved, each.codigo)
            # The families' tests prove what they write; a key that was edited is proven here.
            written = [cell.source for cell in _key(each, drawn[key]).cells]
            if [cell.source for cell in activity.cells] != written:
                prove(activity)
                prove_fit_to_hand_out(activity)
            save(handout(activity, bundle, keep_identity=True), target, secret=False)
    return Sitting(record, added, [each for key, each in known.items() if key not in keys], renamed)


def _lesson_numbers(text: str) -> list[str]:
    numbers = set[int]()
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split() or [""]:
        if not (found := _RANGE.fullmatch(part)) or int(found[1]) > int(found[2] or found[1]):
            raise CourseError(f"Não entendi --aulas {text!r}. Escreva como 02-06, ou 02,04,07-09.")
        if unknown := {each.zfill(2) for each in found.groups() if each} - {
            *COURSE.lesson_numbers()
        }:
            last = COURSE.lesson_numbers()[-1]
            raise CourseError(f"Não há a aula {min(unknown)}. O curso vai da 00 à {last}.")
        numbers.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return [f"{number:02}" for number in sorted(numbers)]


def _record(folder: Path, lessons: list[str], questions: int | None) -> ExamRecord:
    if not (folder / RECORD).exists():
        if any(any((folder / each).glob("*.ipynb")) for each in (HANDOUTS, KEYS)):
            raise CourseError(
                f"{folder} já tem provas, mas falta o {RECORD}. Restaure-o, ou use outra pasta."
            )
        return ExamRecord(lessons, _topics(lessons, questions), [])
    record = ExamRecord.read(folder)
    if lessons != record.aulas or questions not in (None, len(record.questoes)):
        raise CourseError(
            f"{folder} já tem uma prova, com --aulas {','.join(record.aulas)} e --questoes "
            f"{len(record.questoes)}, e eu não a troco. Para uma prova nova, use outra pasta."
        )
    return record


def _topics(lessons: list[str], count: int | None) -> list[ExamQuestion]:
    """The same for the whole class, and from as many of the lessons as there is room for."""
    if not (pool := [each for each in families() if each.lesson in lessons]):
        if not (covered := ", ".join(sorted({each.lesson for each in families()}))):
            raise CourseError(STUDENTS_INSTALL)
        raise CourseError(f"Não há questões dessas aulas. As aulas que têm questões: {covered}.")
    if count and count > len(pool):
        raise CourseError(
            f"Tipos de questão nessas aulas: {len(pool)}. Diminua --questoes ou amplie --aulas."
        )
    count, chance = count or USUAL_QUESTIONS, random.SystemRandom()
    if count < len(taught := sorted({each.lesson for each in pool})):
        # One lesson from each stretch, or the exam could be all about the first weeks.
        edges = [len(taught) * at // count for at in range(count + 1)]
        drawn = {chance.choice(taught[start:end]) for start, end in pairwise(edges)}
        pool = [each for each in pool if each.lesson in drawn]
    chance.shuffle(pool)
    turn = {f.id: [e.lesson for e in pool[:at]].count(f.lesson) for at, f in enumerate(pool)}
    chosen = sorted(pool, key=lambda each: turn[each.id])[:count]
    return [
        ExamQuestion(each.id, each.skill) for each in sorted(chosen, key=lambda each: each.lesson)
    ]


def _variants(record: ExamRecord, student: Candidate) -> list["Variant"]:
    pairs = zip(record.questoes, student.sementes, strict=True)
    return [family(topic.familia).variant(seed) for topic, seed in pairs]


def _draw(
    topics: list[ExamQuestion], near: list[list["Variant"]], everyone: list[list["Variant"]]
) -> tuple[list[int], list["Variant"]]:
    """For each question, a variant unlike the neighbours' and, if there is one, anyone's."""
    seeds, own = list[int](), list["Variant"]()
    for at, topic in enumerate(topics):
        beside = [each[at] for each in near]
        used = Counter(each[at].answer for each in everyone)
        draws: list[tuple[tuple[int, ...], int, Variant]] = []
        while len(draws) < _MOST_DRAWS:
            variant = family(topic.familia).variant(seed := secrets.randbits(48))
            faults = (
                any(variant.id == each.id for each in own),
                any(variant.answer == each.answer for each in beside),
                used[variant.answer],
                any(variant.id == each.id for each in beside),
            )
            draws.append((faults, seed, variant))
            fewest, seed, variant = min(draws)
            # The last two are only preferences, and a large class runs out of variants.
            if not any(fewest if len(draws) < _PICKY_DRAWS else fewest[:2]):
                break
        seeds.append(seed)
        own.append(variant)
    return seeds, own


def _file_name(enrolment: str, record: ExamRecord) -> str:
    stem, taken = lesson_id(enrolment)[:80], {each.arquivo.lower() for each in record.alunos}
    while f"{stem}.ipynb".lower() in taken:
        stem += "_"
    return f"{stem}.ipynb"


def _key(student: Candidate, variants: Sequence["Variant"]) -> NotebookNode:
    cells = [
        new_markdown_cell(_INSTRUCTIONS),
        new_code_cell(f"NOME = {student.nome!r}\nMATRICULA = {student.matricula!r}"),
        new_code_cell(_OPENING),
    ]
    for number, each in enumerate(variants, 1):
        cells += [
            new_code_cell(each.declaration() + _NO_HELP),
            new_markdown_cell(f"## Questão {number}\n\n{each.statement}"),
            new_code_cell(answer_cell(each.id, each.answer)),
            new_code_cell(each.hidden),
        ]
    return numbered([*cells, new_markdown_cell(_CLOSING)])
