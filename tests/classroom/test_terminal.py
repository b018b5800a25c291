import signal

import pytest

from grader.classroom import command
from grader.classroom.batch import grade_all
from grader.classroom.term import command as term
from grader.course import COURSE
from tests.classroom.making import needs_linux, read_csv
from tests.classroom.term.terms import put, work


@needs_linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.usefixtures("warm_launcher")
def test_a_signal_keeps_what_was_graded(tmp_path, monkeypatch, request, name):
    def one_and_then_the_signal(tickets, launcher, limits, turns, stop):
        yield from grade_all(tickets[:1], launcher, limits, turns, stop)
        signal.raise_signal(number)
        assert stop.is_set()

    number = signal.Signals[name]
    usual = signal.signal(number, lambda *_: pytest.fail("The command did not take the signal."))
    request.addfinalizer(lambda: signal.signal(number, usual))
    for module in (command, term):
        monkeypatch.setattr(module, "grade_all", one_and_then_the_signal)
    put(tmp_path, {f"entregas/00/{n}.ipynb": work(enrolment=n, extra=[n]) for n in "12"})
    put(tmp_path, {"alunos.csv": "nome;matricula\nAna Souza;1\nBruno Lima;2"})
    assert not command.grade_class(command.Order(tmp_path / "entregas", tmp_path / "out", COURSE))
    assert [r["nota"] for r in read_csv((tmp_path / "out/notas.csv").read_bytes(), ";")] == [
        "10,00"
    ]
    assert not term.grade_term(term.TermOrder(tmp_path))
    assert term.grade_term(term.TermOrder(tmp_path))
