"""`notas.json`: all that the reports are made from, so that a later run can add to it."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from grader.classroom.attempts import review
from grader.classroom.reading.likeness import AnswerDigest
from grader.classroom.reading.students import Clues, Student
from grader.classroom.records import Absence, Classroom, Skipped, Submission
from grader.engine.result import Result

NAME = "notas.json"
FORMAT = 1
# In a file that does not list them, the notices that depend on other files.
_NOTE = re.compile(r"Reenvio|Só entregou|Outra entrega|Há \d+ entregas|A planilha|Seu comentário")
_RESULT = TypeAdapter(Result)


@dataclass(frozen=True)
class Stored:
    classroom: Classroom = field(default_factory=Classroom)
    # Each submission's feedback page.
    pages: list[str] = field(default_factory=list)
    # The other files that were written.
    names: list[str] = field(default_factory=list)
    # Of each file as we wrote it, which tells one that the teacher has edited.
    digests: dict[str, str] = field(default_factory=dict)
    edited: bool = False


class NewerFormat(Exception):
    pass


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def as_json(content: object) -> bytes:
    # The standard library indents in pure Python, which is slow.
    return to_json(content, indent=1) + b"\n"


def dump(stored: Stored) -> bytes:
    classroom = stored.classroom
    content = {
        "formato": FORMAT,
        "entregas": list(map(_entry, classroom.submissions, stored.pages)),
        "sem_entrega": [_who(each.student) | {"aula": each.lesson} for each in classroom.absences],
        "ignorados": [
            {
                "arquivo": each.path,
                "aluno": each.student and each.student.name,
                "motivo": each.reason,
            }
            for each in classroom.skipped
        ],
        "aulas_com_lista": sorted(classroom.rostered),
        "gerados": stored.names,
        "impressoes": stored.digests,
    }
    content["impressao"] = digest(json.dumps(content).encode())
    return as_json(content)


def _who(student: Student) -> dict[str, object]:
    return {
        "aluno": student.name,
        "id": student.number or None,
        "matricula": student.enrolment or None,
        "grupo": student.group or None,
    }


def _entry(submission: Submission, page: str) -> Mapping[str, object]:
    return _who(submission.student) | {
        "arquivo": submission.path,
        "aula": submission.lesson,
        "situacao": submission.situation,
        "nota": submission.grade,
        "conta": submission.counts,
        "identificada": submission.claimed,
        "nome_no_notebook": submission.clues.name,
        "matricula_no_notebook": submission.clues.enrolment,
        "dono_confirmado": submission.vouched,
        "citados": [_who(each) for each in sorted(submission.suspects, key=lambda s: s.key)],
        "impressao": submission.digest,
        "gabarito": submission.key,
        "impressao_do_gabarito": submission.key_digest,
        "solucao_publicada": submission.published,
        "copia_do_curso": submission.spare,
        "outra_aula": submission.other_lesson,
        "exercicios": {
            name: {
                "status": result.status,
                "nota": result.nota,
                "mensagens": result.mensagens,
                "criterios": list(map(vars, result.criterios)),
            }
            for name, result in submission.results.items()
        },
        "respostas": {
            name: {"codigo": each.code, "impressao": each.digest}
            for name, each in submission.definitions.items()
        },
        "avisos": submission.notices + submission.doubts,
        "decidir": submission.doubts,
        "avisos_a_refazer": submission.notes,
        "celulas_com_erro": submission.failures,
        "devolutiva": page,
    }


def load(data: bytes) -> Stored:
    """Raises ValueError, LookupError, TypeError or AttributeError for what is not ours.

    The keys that are read with a default are those that a file of this format may lack.
    """
    content = json.loads(data)
    if content["formato"] > FORMAT:
        raise NewerFormat
    entries: Sequence[dict[str, Any]] = content["entregas"]
    submissions = list(map(_submission, entries))
    review([s for s, e in zip(submissions, entries, strict=True) if "conta" not in e])
    skipped = [
        Skipped(each["arquivo"], each["aluno"] and Student(each["aluno"]), each["motivo"])
        for each in content["ignorados"]
    ]
    absences = [Absence(_student(each), each["aula"]) for each in content.get("sem_entrega", [])]
    recorded = content.pop("impressao", None)
    return Stored(
        Classroom(submissions, skipped, absences, frozenset(content.get("aulas_com_lista", []))),
        [each["devolutiva"] for each in entries],
        list(content["gerados"]),
        dict(content.get("impressoes", {})),
        recorded not in (None, digest(json.dumps(content).encode())),
    )


def _student(entry: dict[str, Any]) -> Student:
    ids = (entry["matricula"],) if entry.get("matricula") else ()
    return Student(entry["aluno"], None, entry["id"] or "", ids, entry.get("grupo") or "")


def _submission(entry: dict[str, Any]) -> Submission:
    doubts = entry.get("decidir", [])
    return Submission(
        _student(entry),
        entry["arquivo"],
        entry["situacao"],
        entry["aula"],
        {
            name: _RESULT.validate_python(each | {"titulo": name})
            for name, each in entry["exercicios"].items()
        },
        {
            name: AnswerDigest(each["codigo"], each["impressao"])
            for name, each in entry.get("respostas", {}).items()
        },
        notices=[each for each in entry["avisos"] if each not in doubts],
        failures=entry["celulas_com_erro"],
        doubts=doubts,
        notes=entry.get("avisos_a_refazer", list(filter(_NOTE.match, entry["avisos"]))),
        digest=entry.get("impressao", ""),
        key=entry.get("gabarito", ""),
        key_digest=entry.get("impressao_do_gabarito", ""),
        published=entry.get("solucao_publicada", False),
        clues=Clues(
            name=entry.get("nome_no_notebook", ""), enrolment=entry.get("matricula_no_notebook", "")
        ),
        other_lesson=entry.get("outra_aula", ""),
        vouched=entry.get("dono_confirmado", bool(entry["id"])),
        suspects=frozenset(map(_student, entry.get("citados", []))),
        spare=entry.get("copia_do_curso", False),
        claimed=entry.get("identificada", True),
        counts=entry.get("conta", False),
    )
