"""`grader turma`, from the folder to the last line."""

import re
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from grader.activities.activity import Activity
from grader.activities.exam import Exam
from grader.activities.proof import prove
from grader.classroom.batch import grade_all, processors
from grader.classroom.matching import Roster
from grader.classroom.protocol import Limits
from grader.classroom.reading.roster import read_roster
from grader.classroom.reading.submissions import Ticket, sort_out
from grader.classroom.records import Classroom
from grader.classroom.reports.folder import LOCK, unwritable
from grader.classroom.running.launch import Launcher
from grader.classroom.term import cache, policy, results
from grader.classroom.term.activities import FOLDER, Assessment, find_activities, may_be_a_sheet
from grader.classroom.term.adjustments import Adjustments, read_adjustments
from grader.classroom.term.gradebook import (
    Column,
    against_the_sheet,
    mark_all,
    mark_by_hand,
)
from grader.classroom.term.owners import Owned, find_owners
from grader.classroom.term.papers import on_their_own_papers
from grader.classroom.term.standing import Standing
from grader.classroom.terminal import deferred_interrupt, progress_bar
from grader.classroom.visible import refuse_if_in_sight
from grader.course.obstacles import uninstalled
from grader.errors import CourseError

_LAYOUT = f"""\
Ainda não há uma lista de alunos em {{folder}}. Monte a pasta assim e rode de novo:
  alunos.csv     ou alunos.xlsx: a lista da turma, com as colunas Nome e Matrícula
  {FOLDER}/02/   uma pasta por atividade, com os zips ou os notebooks, e a planilha do Moodle ou
                 do Canvas, se houver
  {policy.NAME}     opcional: pesos, descarte e atraso
  ajustes.csv    opcional: recursos, dispensas e de quem é cada arquivo em dúvida"""
_TABLES = ("csv", "xlsx")
_PURPOSES = {
    results.PANEL: "comece por aqui",
    results.WORKBOOK: "as notas e as médias, para o Excel",
    f"{results.STUDENTS}/": "uma página por aluno, com a conta da média",
    f"{results.ACTIVITIES}/": "os relatórios, as devolutivas e as planilhas preenchidas",
    results.GRADES: "para programas",
}


@dataclass(frozen=True)
class TermOrder:
    folder: Path
    replace_grades: bool = False
    confined: bool = True
    limits: Limits = field(default_factory=Limits)
    processes: int | None = None


@dataclass(frozen=True)
class _Term:
    roster: Roster
    rules: policy.Policy
    activities: list[Assessment]
    adjustments: Adjustments

    def owners(self, activity: Assessment, classroom: Classroom) -> Owned:
        settled = self.adjustments.owners.get(activity, {})
        return find_owners(activity, classroom, self.roster, settled)


def grade_term(order: TermOrder) -> bool:
    """Returns whether it got to the end, which after Ctrl-C it has not."""
    folder, output = order.folder, order.folder / results.FOLDER
    if not (listing := _find(folder, "alunos", *_TABLES)).exists():
        raise CourseError(_LAYOUT.format(folder=folder))
    with ExitStack() as stack:
        term = _read(folder, listing, stack)
        if order.confined:
            sources = [folder / each.rule.source for each in term.activities]
            refuse_if_in_sight([folder, *sources])
        try:
            output.mkdir(exist_ok=True)
            stack.enter_context(FileLock(output / LOCK))
            stop = stack.enter_context(deferred_interrupt())
            if (graded := _grade(order, term, output, stop)) is not None:
                _report(order, term, graded, output)
        except BrokenPipeError:  # The terminal's, and no fault of the folder.
            raise
        except OSError as error:
            raise CourseError(f"{unwritable(error, output)}. Depois, rode de novo.") from None
    return graded is not None


def _read(folder: Path, listing: Path, stack: ExitStack) -> _Term:
    roster = Roster(read_roster(listing))
    rules = policy.read_policy(_find(folder, *policy.NAME.split(".")))
    activities = find_activities(folder, rules, stack)
    adjustments = read_adjustments(_find(folder, "ajustes", *_TABLES), roster.students, activities)
    return _Term(roster, rules, activities, adjustments)


def _find(folder: Path, stem: str, *suffixes: str) -> Path:
    """In any case. One saved as `turma.toml.txt` or `ajustes (1).csv` must not pass for absent."""
    near = re.compile(rf"{stem}\..*|{stem[:-1]}.*\.({'|'.join(suffixes)})", re.IGNORECASE)
    alike = sorted(each for each in folder.glob("*.*") if near.fullmatch(each.name))
    names = [f"{stem}.{suffix}" for suffix in suffixes]
    found = [each for each in alike if each.name.lower() in names]
    if len(found) > 1:
        raise CourseError(f"Há {found[0]} e {found[1]}, e não sei qual vale. Deixe só um.")
    if alike and not found:
        raise CourseError(
            f"Não leio {alike[0]}. Salve-o como {' ou '.join(names)}, ou tire-o da pasta."
        )
    return found[0] if found else folder / names[0]


def _grade(
    order: TermOrder, term: _Term, output: Path, stop: threading.Event
) -> dict[Assessment, Classroom] | None:
    kept = cache.Cache(output / cache.NAME, order.limits, order.confined)
    classrooms, reused = {}, 0
    # The lessons share their servers, which are started only for what has to be graded.
    queues: dict[str, list[Ticket]] = defaultdict(list)
    for activity in term.activities:
        if not activity.collection:
            continue
        classrooms[activity], tickets = sort_out(
            activity.files, activity.collection, activity.lesson
        )
        if isinstance(activity.collection, Exam):
            owned = term.owners(activity, classrooms[activity]).classroom
            tickets = list(on_their_own_papers(activity.collection, tickets, owned))
        pending = kept.restore(tickets)
        if pending and isinstance(activity.collection, Activity):
            prove(activity.collection)
        queues[activity.rule.source] += pending
        reused += len(tickets) - len(pending)
    total = sum(map(len, queues.values()))
    done = _run(order, queues, kept, stop) if total else 0
    print(f"Entregas corrigidas agora: {done}. Sem mudança desde a última vez: {reused}.")
    if done < total:
        print(
            f"Interrompido, com {total - done} por corrigir. O boletim não mudou. Rode de novo "
            "para continuar de onde parou."
        )
        return None
    kept.forget_unused()
    return classrooms


def _run(
    order: TermOrder, queues: Mapping[str, list[Ticket]], kept: cache.Cache, stop: threading.Event
) -> int:
    done, turns = 0, order.processes or processors()
    with progress_bar(sum(map(len, queues.values()))) as advance:
        for tickets in (each for each in queues.values() if each and not stop.is_set()):
            with closing(Launcher(order.limits, order.confined, tickets[0].collection)) as launcher:
                for submission in grade_all(tickets, launcher, order.limits, turns, stop):
                    kept.keep(submission)
                    done += 1
                    advance()
    return done


def _report(
    order: TermOrder, term: _Term, graded: Mapping[Assessment, Classroom], output: Path
) -> None:
    columns = []
    for activity, classroom in graded.items():
        for submission in classroom.submissions:
            submission.withdraw(activity.rule.withdrawn)
        column = mark_all(term.owners(activity, classroom), term.adjustments)
        column.decisions += against_the_sheet(column, term.adjustments, order.replace_grades)
        columns.append(column)
    columns += [
        mark_by_hand(each, term.roster.students, term.adjustments)
        for each in term.activities
        if each.rule.manual and term.adjustments.grades(each)
    ]
    standings = [
        Standing(each, {c.activity: c.marks[each.enrolment] for c in columns}, term.rules.dropped)
        for each in term.roster.students
    ]
    remarks, title = list(_remarks(term.rules, columns)), order.folder.resolve().name
    files = results.render(
        title, columns, standings, term.adjustments, remarks, order.replace_grades
    )
    falls = results.falls(output, standings)
    _tell(output, columns, standings, remarks + falls + results.write(output, files))


def _remarks(rules: policy.Policy, columns: Sequence[Column]) -> Iterator[str]:
    present = {policy.activity_key(each.activity.name) for each in columns}
    absent = [rule for key, rule in rules.rules.items() if key not in present]
    for manual, lack in ((False, f"pasta em {FOLDER}/"), (True, "nota em ajustes.csv")):
        if coming := [rule.section for rule in absent if rule.manual == manual]:
            yield f"Ainda sem {lack}, e por isso fora da média: {', '.join(coming)}."
    if reason := uninstalled(n for each in columns for n in each.owned.classroom.withheld_lessons):
        yield f"Há entregas sem nota porque {reason} e rode de novo."
    for column in columns:
        activity, submissions = column.activity, column.owned.classroom.submissions
        systems = {each.clues.label.lms for each in submissions if each.clues.label}
        rows = activity.sheet.rows if activity.sheet else []
        if not rows and (unread := [f.path for f in activity.files if may_be_a_sheet(f.path)]):
            yield (
                f"Não usei {FOLDER}/{activity.name}/{unread[0]}: só leio a planilha de avaliação "
                "do Moodle ou o boletim do Canvas, em CSV."
            )
        if not submissions and not activity.rule.manual:
            yield (
                f"Não há nenhuma entrega em {FOLDER}/{activity.name}, e quem não entregou tem 0. "
                "Se a atividade ainda não aconteceu, apague a pasta."
            )
        elif activity.rule.late and "canvas" not in systems and not any(r.status for r in rows):
            yield (
                f"Ninguém perdeu ponto por atraso em {activity.name}: só sei quem atrasou pela "
                "coluna Status da planilha do Moodle, em CSV, ou pelos nomes dos arquivos do "
                "Canvas."
            )


def _tell(
    output: Path, columns: Sequence[Column], standings: Sequence[Standing], remarks: list[str]
) -> None:
    counts = {
        "Alunos": len(standings),
        "Atividades": len(columns),
        "Para você decidir, no painel": sum(len(each.decisions) for each in columns),
        "Alunos sem média até você decidir": sum(bool(s.having("aguardando")) for s in standings),
    }
    lines = [f"{label}: {count}" for label, count in counts.items() if count]
    lines += [*remarks, f"\nEm {output}:"]
    print("\n".join(lines + [f"  {name:<15}{use}" for name, use in _PURPOSES.items()]))
