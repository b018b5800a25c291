import functools

import pytest

from grader.classroom import command
from grader.classroom.running.launch import Launcher
from grader.classroom.term import command as term
from grader.course import COURSE


@pytest.fixture(scope="session")
def kept_launcher():
    started = []

    class Kept(Launcher):
        def close(self):
            for lesson in COURSE.lesson_numbers():
                self.retire(lesson)

    @functools.cache
    def launcher(limits, confined):
        started.append(Kept(limits, confined, COURSE))
        return started[-1]

    yield launcher
    for each in started:
        Launcher.close(each)


@pytest.fixture
def warm_launcher(kept_launcher, monkeypatch):
    """For tests that are not about launching: the commands find the libraries already imported."""

    def launcher(limits, confined, collection):
        if collection is COURSE:
            return kept_launcher(limits, confined)
        return Launcher(limits, confined, collection)

    for module in (command, term):
        monkeypatch.setattr(module, "Launcher", launcher)
