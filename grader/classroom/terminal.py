"""What the grading commands do in the terminal: show their progress, and stop without loss."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    """Gives the function that counts one more submission."""
    columns = "Corrigindo", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        bar = progress.add_task("", total=total)
        yield lambda: progress.advance(bar)


@contextmanager
def deferred_interrupt() -> Iterator[threading.Event]:
    """Ctrl-C, `kill` or a closed terminal only raises a flag, and the reports still get written."""
    stop = threading.Event()
    signals = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    usual = {each: signal.getsignal(each) for each in signals}
    for each in signals:
        if each.name != "SIGHUP" or usual[each] != signal.SIG_IGN:  # As `nohup` leaves it.
            signal.signal(each, lambda *_: stop.set())
    try:
        yield stop
    finally:
        for each, handler in usual.items():
            signal.signal(each, handler)
