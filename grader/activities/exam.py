"""An exam's folder: the record of who got what, and the collection that grades it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from grader.activities.activity import Activity, lesson_id
from grader.engine.collection import Collection, digest_of
from grader.engine.exercise import Exercise
from grader.engine.lesson import Lesson
from grader.errors import CourseError
from grader.notebooks.answers import Solution

RECORD = "prova.json"
HANDOUTS = "alunos"
KEYS = "gabaritos"
_FORMAT = 1


@dataclass(frozen=True)
class Candidate:
    matricula: str
    nome: str
    arquivo: str
    # Names the student's exam in its handout. It is random, and says nothing of the seeds.
    codigo: str
    sementes: list[int]


@dataclass(frozen=True)
class ExamQuestion:
    familia: str
    habilidade: str


@dataclass
class ExamRecord:
    aulas: list[str]
    questoes: list[ExamQuestion]
    alunos: list[Candidate]

    @classmethod
    def read(cls, folder: Path) -> "ExamRecord":
        path = folder / RECORD
        try:
            content = json.loads(path.read_bytes())
            if content["formato"] > _FORMAT:
                raise CourseError(f"{path} veio de uma versão mais nova do curso. Atualize-o.")
            topics = [ExamQuestion(**each) for each in content["questoes"]]
            return cls(content["aulas"], topics, [Candidate(**each) for each in content["alunos"]])
        except OSError:
            raise CourseError(
                f"Não achei {path}. Indique a pasta que `grader prova` escreveu, ou o notebook de "
                "uma atividade."
            ) from None
        except (ValueError, KeyError, TypeError):
            raise CourseError(f"{path} está corrompido. Restaure-o de uma cópia.") from None

    def dump(self) -> str:
        return json.dumps({"formato": _FORMAT, **asdict(self)}, ensure_ascii=False, indent=1)


@dataclass(frozen=True)
class Paper:
    """One student's exam."""

    name: str
    enrolment: str
    key: Activity


class Exam(Collection):
    """Reports see one lesson of numbered questions. Each paper is a `part`, graded by its key.

    So the marks follow the keys as they stand, whatever becomes of the families. It holds no seed.
    """

    public = False

    def __init__(self, folder: Path, topics: list[ExamQuestion], papers: list[Paper]) -> None:
        self.folder = folder
        self.number = lesson_id(folder.name)
        self.questions = {f"questao_{n}": each.habilidade for n, each in enumerate(topics, 1)}
        self.papers = {each.key.number: each for each in papers}

    @classmethod
    def open(cls, folder: Path) -> "Exam":
        record, papers = ExamRecord.read(folder), []
        for each in record.alunos:
            if not (key := folder / KEYS / each.arquivo).is_file():
                raise CourseError(
                    f"Falta {key}, o gabarito de {each.nome}. Repita o comando `grader prova`, que "
                    "o refaz igual."
                )
            papers.append(Paper(each.nome, each.matricula, Activity.open(key, each.codigo)))
            if len(papers[-1].key.answer_names) != len(record.questoes):
                raise CourseError(
                    f"{key} deveria ter {len(record.questoes)} respostas. Apague-o e repita o "
                    "comando `grader prova`, que o refaz."
                )
        return cls(folder.resolve(), record.questoes, papers)

    def lesson_numbers(self) -> list[str]:
        return [self.number]

    def notebook(self, number: str) -> Path:
        return self.folder / KEYS

    def part(self, number: str) -> Collection:
        return self.papers[number].key

    def solutions(self, number: str) -> dict[str, Solution]:
        return {name: Solution(name, "", "") for name in self.questions}

    def digest(self) -> str:
        papers = [(each.name, each.enrolment, each.key.digest()) for each in self.papers.values()]
        return digest_of([self.number, self.questions, papers])

    def _load(self, number: str) -> Lesson:
        questions = [Exercise(name, skill, "", []) for name, skill in self.questions.items()]
        return Lesson(self.number, "Prova", questions, [])
