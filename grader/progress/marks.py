"""The learner's best marks, and the text that they are stored as."""

import json
from dataclasses import dataclass, field

from grader.errors import CourseError

FORMAT = 1


class Damaged(CourseError):
    pass


class FromNewerRelease(CourseError):
    pass


@dataclass(frozen=True)
class Marks:
    """Marks from 0 to 1 by id. Ids that today's course lacks are kept: another release has them."""

    exercicios: dict[str, float] = field(default_factory=dict)
    perguntas: dict[str, float] = field(default_factory=dict)

    def __or__(self, other: "Marks") -> "Marks":
        """The better mark wins, so merging in any order, any number of times, loses nothing."""
        return Marks(
            _best(self.exercicios, other.exercicios), _best(self.perguntas, other.perguntas)
        )

    def to_text(self) -> str:
        return json.dumps({"formato": FORMAT, **vars(self)}, indent=1, sort_keys=True)


def _best(ours: dict[str, float], theirs: dict[str, float]) -> dict[str, float]:
    return ours | {name: max(mark, ours.get(name, 0)) for name, mark in theirs.items()}


def parse(content: bytes, name: str) -> Marks:
    try:
        stored = json.loads(content)
        if stored["formato"] > FORMAT:
            raise FromNewerRelease(f"{name} veio de uma versão mais nova do curso: atualize-o.")
        marks = Marks(stored["exercicios"], stored["perguntas"])
        if all(0 <= mark <= 1 for part in vars(marks).values() for mark in part.values()):
            return marks
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise Damaged(f"{name} não é um arquivo de progresso do curso, ou está danificado.")
