"""Practice, kept among the exercises' marks as `treino/<family>/<seed>/<day>[/solucao]`.

Every release keeps and merges ids that it does not know, and would drop a new section of the file.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from grader.progress import store
from grader.progress.marks import Marks

PREFIX = "treino/"
_KEY = re.compile(PREFIX + r"(\w+)/(\d{1,9})/([\d-]{10})(/solucao)?")


@dataclass
class SkillHistory:
    """What was done in one family."""

    tried: set[int] = field(default_factory=set)
    # Only those solved before the solution was shown.
    solved: set[int] = field(default_factory=set)
    revealed: set[int] = field(default_factory=set)
    last_day: date = date.min
    last_solved_day: date = date.min

    @property
    def stuck(self) -> bool:
        return self.last_day > self.last_solved_day


def histories(marks: Marks) -> dict[str, SkillHistory]:
    entries = []
    for key, mark in marks.exercicios.items():
        if found := _KEY.fullmatch(key):
            with suppress(ValueError):
                day = date.fromisoformat(found[3])
                entries.append((not found[4], day, found[1], int(found[2]), mark))
    by_family: dict[str, SkillHistory] = {}
    # The solutions that were shown come first, and then the attempts by day.
    for is_attempt, day, family, seed, mark in sorted(entries):
        history = by_family.setdefault(family, SkillHistory())
        if seed in history.solved:
            continue  # Running an old cell again is no practice.
        history.tried.add(seed)
        if not is_attempt:
            history.revealed.add(seed)
        elif seed in history.revealed:
            continue
        elif mark == 1:
            history.solved.add(seed)
            history.last_solved_day = day
        history.last_day = max(history.last_day, day)
    return by_family


def keep_attempt(family: str, seed: int, mark: float) -> None:
    store.current().add(Marks({_key(family, seed): mark}))


def keep_reveal(family: str, seed: int) -> None:
    """Comparing one's own right answer with the solution costs nothing."""
    history = histories(store.current().load()).get(family, SkillHistory())
    if seed not in history.solved | history.revealed:
        store.current().add(Marks({f"{_key(family, seed)}/solucao": 0}))


def _key(family: str, seed: int) -> str:
    return f"{PREFIX}{family}/{seed}/{date.today()}"
