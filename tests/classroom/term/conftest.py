import pytest

from grader.classroom.reading.notebook import read_notebook
from grader.classroom.term import command
from grader.engine.result import Result


@pytest.fixture
def graded(monkeypatch):
    """Runs no notebook: an answer is right if it is the published one. Lists what was graded."""
    paths = []

    def grade_all(tickets, launcher, limits, turns, stop):
        for ticket in tickets:
            if stop.is_set():
                return
            code, submission = "\n".join(read_notebook(ticket.file.read()).code), ticket.submission
            submission.situation = "retida" if "# retida" in code else "corrigida"
            for name in ticket.exercises if submission.situation == "corrigida" else []:
                right = ticket.collection.solution(name).source in code
                submission.results[name] = Result(
                    name, "correto" if right else "pendente", right * 1.0
                )
            if "# ctrl-c" in code:
                stop.set()
            paths.append(submission.path)
            yield submission

    class Launcher:
        def __init__(self, *arguments):
            pass

        def close(self):
            pass

    monkeypatch.setattr(command, "grade_all", grade_all)
    monkeypatch.setattr(command, "Launcher", Launcher)
    return paths
