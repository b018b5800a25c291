"""Time as an idle machine would count it, so that a time limit does not depend on the load."""

import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

# A longer gap between two looks means that the watcher itself was suspended, as by Ctrl-Z.
LONGEST_LAP = 0.5


def family(process: psutil.Process) -> list[psutil.Process]:
    """The process and its descendants, while they live."""
    with suppress(psutil.Error):
        if _childless(process) and process.is_running():
            return [process]
        return [process, *process.children(recursive=True)]
    return []


def _childless(process: psutil.Process) -> bool:
    """Linux can tell at once, where psutil reads every process on the machine."""
    with suppress(OSError):
        threads = Path(f"/proc/{process.pid}/task").iterdir()
        return not any((thread / "children").read_bytes() for thread in threads)
    return False


class Stopwatch:
    """Counts the time that some processes work or sleep, but not their wait for a processor.

    Only Linux tells a wait for a processor from a sleep. Elsewhere this is an ordinary clock.
    """

    def __init__(self) -> None:
        self._wall = time.monotonic()
        self._cpu = 0.0
        # Whether they were all asleep as the last lap ended.
        self.resting = False

    def lap(self, processes: list[psutil.Process]) -> float:
        """Seconds since the last lap. Laps should be short: each is judged by how it ends."""
        wall, cpu = time.monotonic(), sum(map(_cpu_seconds, processes))
        passed, worked = min(wall - self._wall, LONGEST_LAP), max(cpu - self._cpu, 0)
        self._wall, self._cpu = wall, cpu
        self.resting = not any(map(_wants_a_processor, processes))
        return passed if self.resting else min(passed, worked)


def _cpu_seconds(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(process.cpu_times()[:4])
    return 0


def _wants_a_processor(process: psutil.Process) -> bool:
    with suppress(OSError):
        for thread in Path(f"/proc/{process.pid}/task").iterdir():
            state = (thread / "stat").read_bytes().rpartition(b") ")[2][:1]
            if state in (b"R", b"D") and int(thread.name) != threading.get_native_id():
                return True
    return False
