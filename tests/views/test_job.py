import contextlib
import threading

from grader.engine.guard import Stop
from grader.views.job import Job


def test_a_loop_that_swallows_the_stop_is_stopped_all_the_same():
    started = threading.Event()

    def stubborn():
        started.set()
        while True:
            with contextlib.suppress(BaseException):
                while True:
                    pass

    job = Job()
    outcome = job.in_thread(stubborn)
    assert started.wait(60)
    job.stop()
    assert isinstance(outcome.exception(60), Stop)
