"""The course's own notebooks among a student's files."""

import io

import pytest

from grader.classroom.reading.students import Student
from grader.engine.result import Result
from grader.notebooks.files import notebook_path
from tests.classroom.graded import attributed, file, grades, moodle
from tests.classroom.making import INTEREST, corrigir, needs_linux, write_zip
from tests.classroom.term.terms import FIRST, work

ANA = "Ana Souza"
CLASS = [Student(ANA, "moodle", "1")]
BLANK = {INTEREST: Result(INTEREST, "pendente", 0)}


@needs_linux
@pytest.mark.usefixtures("warm_launcher")
def test_a_zip_of_the_whole_course_earns_what_the_student_did(tmp_path):
    solved, given = (notebook_path(each, "00").read_bytes() for each in ("solutions", "lessons"))
    half = work(solved=FIRST[:1], name="Caio Reis")
    inner = {"c/lessons/00.ipynb": half, "c/solutions/00.ipynb": solved, "c/copia.ipynb": given}
    files = {
        moodle(ANA, 1, "a.ipynb"): given,
        moodle(ANA, 1, "solutions/b.ipynb"): solved.replace(b"import grader", b"import  grader"),
        moodle("Bia Lima", 2): solved,
        "curso.zip": write_zip(io.BytesIO(), inner).getvalue(),
    }
    entries = corrigir(write_zip(tmp_path / "t.zip", files), tmp_path / "out")["entregas"]
    ana, bia, caio = (each for each in entries if each["conta"])
    assert [each["nota"] for each in (ana, bia, caio)] == [0, 10, 5]
    assert "igual à solução publicada" in (tmp_path / "out/relatorio.html").read_text("utf-8")
    for each in (ana, caio):
        assert each["avisos"] == each["decidir"] and "notebook de soluções" in each["decidir"][0]


@pytest.mark.parametrize(
    ("mark", "situation", "counted"),
    [
        (0, "corrigida", True),
        (0.5, "corrigida", True),
        (0, "interrompida", False),
        (None, "ilegivel", False),
    ],
)
def test_an_untouched_lesson_changes_nothing(mark, situation, counted):
    real = file("Ana Souza/b.ipynb", mark, "Ana", situation=situation)
    blank = file("Ana Souza/a.ipynb", 0, ANA, results=BLANK)
    blank, real = attributed([blank, real], [Student(ANA)]).submissions
    assert (blank.counts, real.counts) == (False, counted)
    assert not (real.notices or real.doubts or blank.doubts)


@pytest.mark.parametrize(("path", "name"), [("solutions/b.ipynb", ANA), ("b.ipynb", "")])
def test_published_answers_that_a_student_handed_in_count_and_are_pointed_out(path, name):
    files = [file(moodle(ANA, 1), 0.5), file(moodle(ANA, 1, path), 1, name, published=True)]
    found = attributed(files, CLASS)
    assert grades(found) == [(ANA, 10)] and "solução publicada" in found.submissions[1].doubts[0]
