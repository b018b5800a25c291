import os
import subprocess
import time

import psutil

from grader.stopwatch import Stopwatch
from tests.classroom.making import needs_linux


@needs_linux
def test_sleep_counts_and_the_wait_for_a_processor_does_not():
    commands = ["echo; exec sleep 60", *["echo; while :; do :; done"] * 4]
    started = [subprocess.Popen(["sh", "-c", each], stdout=subprocess.PIPE) for each in commands]
    try:
        for process in started:
            os.sched_setaffinity(process.pid, {min(os.sched_getaffinity(0))})
            process.stdout.readline()
        sleeper, spinner = (psutil.Process(process.pid) for process in started[:2])
        while (sleeper.name(), sleeper.status()) != ("sleep", psutil.STATUS_SLEEPING):
            time.sleep(0.01)
        asleep, crowded = Stopwatch(), Stopwatch()
        time.sleep(0.4)
        assert asleep.lap([sleeper]) >= 0.4
        assert crowded.lap([spinner]) <= sum(spinner.cpu_times()[:4])
    finally:
        for process in started:
            process.kill()
            process.communicate()
