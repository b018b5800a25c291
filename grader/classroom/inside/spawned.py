"""A submission in a new interpreter, where there is no fork. It talks over stdin and stdout."""

import os
import sys
from typing import NoReturn

from grader.classroom.inside import warmup, worker
from grader.classroom.inside.briefing import Briefing


def main() -> NoReturn:
    lesson, scratch = sys.argv[1:]
    jobs, events = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    collection = Briefing.load().collection
    warmup.common(collection)
    stage = warmup.lesson(collection, lesson)
    os.write(events, b"\n")
    worker.run(stage, jobs, events, scratch)
