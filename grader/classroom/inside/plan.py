"""Which cells need to run.

Most of a notebook is the course's own demonstrations. An unchanged one leaves behind only its
variables, and files in temporary folders with random names: a test holds every lesson to that. So
it can affect a grade only if the student's cells share a variable with it, directly or through
other cells, or can find what they do not name. Another test compares the marks with a kernel's.
"""

from collections.abc import Mapping, Sequence, Set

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
        # What a demonstration's call leaves in an answer can show only in a cell that grades or
        # defines one, or that shares a variable with such a cell. Below the last, it goes unseen.
        graded = {at for at in own if "verificar" in cells[at].spelled or cells[at].binds & answers}
        beside = {at: cells[at].mentions & (variables - answers) for at in own}
        last = max(_linked(graded, beside), default=0)
        self._state: dict[int, frozenset[str]] = {}
        so_far = frozenset[str]()
        for at, cell in enumerate(cells):
            so_far |= cell.binds
            # The student's cells may run again at the end, and a function at any time.
            within_reach = variables if at in own or cell.defers else so_far
            state = cell.mentions & within_reach | cell.spelled & keeping
            if at not in own:
                state -= cell.only_imported | (answers if at > last else set())
            self._state[at] = state

    def needed(self, done: Set[int] = frozenset(), solved: Set[str] = frozenset()) -> set[int]:
        """Given the cells that have run for good, and the exercises that have full marks."""
        cells, unsolved = self._cells, self._answers - solved
        finished = {at for at in done if cells[at].contained and not cells[at].binds & unsolved}
        chosen = _linked(self._own - finished, self._state)
        return set(range(len(cells))) if any(cells[at].searches for at in chosen) else chosen


def _linked(start: Set[int], names: Mapping[int, Set[str]]) -> set[int]:
    """These cells, and all that share a name with them, directly or through others."""
    chosen, added, shared = set(start), set(start), set[str]()
    while added:
        shared.update(*(names[at] for at in added))
        added = {at for at in names.keys() - chosen if names[at] & shared}
        chosen |= added
    return chosen
