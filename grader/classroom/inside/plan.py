"""Which cells need to run.

Most of a notebook is the course's own demonstrations. An unchanged one leaves behind only its
variables, and files in temporary folders with random names: a test holds every lesson to that. So
it can affect a grade only if the student's cells share a variable with it, directly or through
other cells, or can find what they do not name. Another test compares the marks with a kernel's.
"""

from collections import Counter
from collections.abc import Sequence, Set

from grader.classroom.inside.cells import Cell


def needed(cells: Sequence[Cell], own: Set[int], answers: Set[str], usual: Set[str]) -> set[int]:
    """`own` are the cells that are not the course's. The imports of the rest always run.

    `usual` are the names in the published answers. Those keep nothing between calls, since checks
    have to give the same result twice; any other ready-made thing may, like a variable.
    """
    variables = frozenset[str]().union(*(cell.binds for cell in cells))
    keeping = frozenset[str]().union(*(cell.ready_made for cell in cells)) - usual
    bindings = Counter(name for cell in cells for name in cell.binds)
    last = max((at for at in own if _looks_at_others(cells[at], bindings, answers)), default=0)
    state = {
        # Below the last cell that could tell, a demonstration may call an answer unseen.
        at: cell.mentions & (variables if at <= last else variables - answers)
        | cell.spelled & keeping
        for at, cell in enumerate(cells)
        if at in own or not cell.only_imports
    }
    chosen, shared = set(own), set[str]()
    added = set(own)
    while added:
        if any(cells[at].searches for at in added):
            return set(range(len(cells)))
        shared.update(*(state[at] for at in added))
        added = {at for at, names in state.items() if at not in chosen and names & shared}
        chosen |= added
    return chosen


def _looks_at_others(cell: Cell, bindings: Counter[str], answers: Set[str]) -> bool:
    """Whether it names an answer, or a variable that another cell binds."""
    return any(name in answers or bindings[name] > (name in cell.binds) for name in cell.mentions)
