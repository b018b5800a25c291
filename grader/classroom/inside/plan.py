"""Which cells need to run.

Most of a notebook is the course's own demonstrations. An unchanged one leaves behind only its
variables, and files in temporary folders with random names: a test holds every lesson to that. So
it can affect a grade only if the student's cells share a variable with it, directly or through
other cells, or can find what they do not name.
"""

from collections.abc import Iterable, Mapping, Set

from grader.classroom.inside.cells import Cell


def worldly(cells: Mapping[int, Cell]) -> set[int]:
    """The cells that may read or change something besides the notebook's own variables."""
    gateways = frozenset[str]().union(*(cell.gateways for cell in cells.values()))
    found: set[int] = set()
    while added := {
        at
        for at, cell in cells.items()
        if at not in found and (cell.outward or cell.mentions & gateways)
    }:
        found |= added
        gateways = gateways.union(*(cells[at].binds for at in added))
    return found


def needed(cells: Mapping[int, Cell], own: Set[int], exercises: Iterable[str]) -> set[int]:
    """`own` are the cells that are not the course's. The imports of the rest always run."""
    # A demonstration may read an answer, to put it in a program, but never changes it.
    variables = frozenset().union(*(cell.binds for cell in cells.values())).difference(exercises)
    state = {
        at: cell.mentions & variables
        for at, cell in cells.items()
        if at in own or not all(statement.is_import for statement in cell.statements)
    }
    chosen, shared = set(own), set[str]()
    added = set(own)
    while added:
        if any(cells[at].searches for at in added):
            return set(cells)
        shared.update(*(state[at] for at in added))
        added = {at for at, names in state.items() if at not in chosen and names & shared}
        chosen |= added
    return chosen
