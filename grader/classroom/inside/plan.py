"""Which cells need to run.

Most of a notebook is the course's own demonstrations. One that is unchanged, and that shares no
state with the student's cells, directly or through other cells, cannot affect a grade.
"""

from collections.abc import Mapping, Set

from grader.classroom.inside.cells import Cell

# Files, the environment and modules' own state count as one variable, shared by all that use them.
_WORLD = "<world>"


def worldly(cells: Mapping[int, Cell]) -> set[int]:
    """The cells that may read or change something besides the notebook's own variables."""
    gateways = frozenset[str]().union(*(cell.gateways for cell in cells.values()))
    found: set[int] = set()
    while added := {
        at
        for at, cell in cells.items()
        if at not in found and (cell.reflective or cell.uses_files or cell.mentions & gateways)
    }:
        found |= added
        gateways = gateways.union(*(cells[at].binds for at in added))
    return found


def needed(cells: Mapping[int, Cell], own: Set[int]) -> set[int]:
    """`own` are the cells that are not the course's. The imports of the rest always run."""
    variables = frozenset().union(*(cell.binds for cell in cells.values()))
    outward = worldly(cells)
    state = {
        at: (cell.mentions & variables) | ({_WORLD} if at in outward else set())
        for at, cell in cells.items()
        if at in own or not all(statement.is_import for statement in cell.statements)
    }
    chosen, shared = set(own), set[str]()
    added = set(own)
    while added:
        if any(cells[at].reflective for at in added):
            return set(cells)
        shared.update(*(state[at] for at in added))
        added = {at for at, names in state.items() if at not in chosen and names & shared}
        chosen |= added
    return chosen
