"""Whether anything has happened to an answer since its attempt. If not, that was its final value.

An attempt is always graded. Only the second look at the end, which is there for whoever mended an
answer and did not check it again, depends on this.
"""

from collections.abc import Mapping

from grader.classroom.inside.cells import Cell

_ABSENT = object()


class Untouched:
    def __init__(self, names: Mapping[str, object]) -> None:
        self._names = names
        self._mentioned: set[str] = set()
        self._searched = False
        self._contained = True
        # By exercise: what every name within its reach was at the attempt.
        self._seen: dict[str, dict[str, object]] = {}

    def before(self, cell: Cell) -> None:
        self._mentioned |= cell.mentions
        self._searched |= cell.searches
        self._contained = cell.contained
        if not cell.contained:
            self._seen.clear()

    def attempted(self, exercise_id: str, answer: object) -> None:
        if self._contained:
            within_reach = {name: self._names.get(name, _ABSENT) for name in self._mentioned}
            self._seen[exercise_id] = within_reach | {exercise_id: answer}

    def __contains__(self, exercise_id: str) -> bool:
        if self._searched or exercise_id not in self._seen:
            return False
        seen = self._seen[exercise_id].items()
        return all(self._names.get(name, _ABSENT) is value for name, value in seen)
