"""Which cells need to run.

Most of a notebook is the course's own demonstrations. An unchanged one leaves behind only its
variables, and files in temporary folders with random names: a test holds every lesson to that. So
it can affect a grade only if the student's cells share a variable with it, directly or through
other cells, or can find what they do not name. Another test compares the marks with a kernel's.
"""

from collections import Counter
from collections.abc import Sequence, Set

from grader.classroom.inside.cells import Cell


class Plan:
    def __init__(
        self, cells: Sequence[Cell], own: Set[int], answers: Set[str], usual: Set[str]
    ) -> None:
        """`own` are the cells that are not the course's. The imports of the rest always run.

        `usual` are the names in the published answers. Those keep nothing between calls, since
        checks have to give the same result twice; any other ready-made thing may, like a variable.
        """
        self._cells, self._own, self._answers = cells, own, answers
        variables = frozenset[str]().union(*(cell.binds for cell in cells))
        keeping = frozenset[str]().union(*(cell.ready_made for cell in cells)) - usual
        bindings = Counter(name for cell in cells for name in cell.binds)
        last = max((at for at in own if _looks_at_others(cells[at], bindings, answers)), default=0)
        self._state: dict[int, frozenset[str]] = {}
        so_far = frozenset[str]()
        for at, cell in enumerate(cells):
            so_far |= cell.binds
            # The student's cells may run again at the end, and a function at any time.
            within_reach = variables if at in own or cell.defers else so_far
            # Below the last cell that could tell, a demonstration may call an answer unseen.
            seen = within_reach if at <= last else within_reach - answers
            if at in own or not cell.only_imports:
                self._state[at] = cell.mentions & seen | cell.spelled & keeping

    def needed(self, done: Set[int] = frozenset(), solved: Set[str] = frozenset()) -> set[int]:
        """Given the cells that have run for good, and the exercises that have full marks."""
        cells, unsolved = self._cells, self._answers - solved
        finished = {at for at in done if cells[at].contained and not cells[at].binds & unsolved}
        added = set(self._own - finished)
        chosen, shared = set(added), set[str]()
        while added:
            if any(cells[at].searches for at in added):
                return set(range(len(cells)))
            shared.update(*(self._state[at] for at in added))
            added = {at for at, names in self._state.items() if at not in chosen and names & shared}
            chosen |= added
        return chosen


def _looks_at_others(cell: Cell, bindings: Counter[str], answers: Set[str]) -> bool:
    """Whether it names an answer, or a variable that another cell binds."""
    return any(name in answers or bindings[name] > (name in cell.binds) for name in cell.mentions)
