"""Running many submissions at once, so that a slow one holds up no other."""

import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from grader.classroom.running.launch import Launcher
from grader.classroom.running.outcome import Outcome
from grader.classroom.running.trial import Trial

Tag = TypeVar("Tag")

_TICK = 0.1
# A submission that sleeps, or takes this long, gives up its turn and goes on beside the others.
_SLOW_AFTER = 0.5
_MOST_SLOW = 8


def run_all(
    trials: Iterable[tuple[Tag, Trial]], launcher: Launcher, turns: int, stop: threading.Event
) -> Iterator[tuple[Tag, Outcome]]:
    """Outcomes as they come. Trials are drawn only as they start, which keeps memory flat."""
    queue = iter(trials)
    running: dict[Future[Outcome], tuple[Tag, Trial]] = {}
    watched = time.monotonic()
    with ThreadPoolExecutor(turns + _MOST_SLOW) as threads:
        try:
            while not stop.is_set():
                slow = sum(t.resting() or t.age() > _SLOW_AFTER for _, t in running.values())
                room = turns + min(slow, _MOST_SLOW) - len(running)
                for _, (tag, trial) in zip(range(room), queue, strict=False):
                    running[threads.submit(trial.run, launcher)] = tag, trial
                if not running:
                    return
                for future in wait(running, _TICK, FIRST_COMPLETED).done:
                    yield running.pop(future)[0], future.result()
                if time.monotonic() - watched >= _TICK:
                    watched = time.monotonic()
                    for _, trial in running.values():
                        if trial.age() > _TICK:
                            trial.watch()
        finally:
            while running := {f: each for f, each in running.items() if not f.done()}:
                for _, trial in running.values():
                    trial.cancel()
                wait(running, _TICK)
