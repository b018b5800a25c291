"""What this machine cannot grade fairly gets no grade, or a line for the teacher."""

import json
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from grader.classroom.batch import grade_all
from grader.classroom.protocol import Limits
from grader.classroom.running.launch import Launcher
from grader.course import COURSE
from grader.errors import CourseError
from tests.classroom.making import needs_linux

pytestmark = needs_linux

RIGHT = "def calcular_troco(pago, preco):\n    return pago - preco"
NESTED_QUOTES = RIGHT.replace("pago - preco", 'float(f"{pago - preco + len("")}")')
LATER_NAME = RIGHT.replace("return", "import annotationlib\n    return")
USES_A_PACKAGE = RIGHT.replace("pago - preco", "ausente.menos(pago, preco)")
GREEN = [{"output_type": "execute_result", "data": {"text/plain": ["✓ calcular_troco: correto"]}}]


def saved(*code, text="", python="", outputs=()):
    cells = [{"cell_type": "code", "source": each, "outputs": outputs} for each in code]
    cells.append({"cell_type": "markdown", "source": text})
    return json.dumps({"cells": cells, "metadata": {"language_info": {"version": python}}}).encode()


def vanished():
    raise CourseError("Não consegui ler o arquivo.")


HERE = f"3.{sys.version_info.minor}.1"
NOTEBOOKS = {
    "newer syntax": saved(NESTED_QUOTES, python="3.12.11"),
    "newer syntax, from Colab": saved(f"%%time\n{NESTED_QUOTES}"),
    "newer syntax, beside a right answer": saved(RIGHT, "type X = int"),
    "newer name": saved(LATER_NAME),
    "a name that the student's Python lacks too": saved(LATER_NAME, python=HERE),
    "a plain syntax error": saved(RIGHT.replace(":", "")),
    "a misspelt method": saved(RIGHT.replace("pago -", "pago.is_inteiro() -")),
    "in a text cell": saved("x = 1", text=RIGHT),
    "shown in a statement": saved("x = 1", text=f"```python\n{RIGHT}\n```"),
    "a package": saved("import ausente", USES_A_PACKAGE),
    "a package that worked there": saved("import ausente", USES_A_PACKAGE, outputs=GREEN),
    "a forged card": saved("import ausente", RIGHT.replace("-", "+"), outputs=GREEN),
    "no threads": saved("import threading\nthreading.Thread = None", RIGHT),
    "many statements": saved("x = 1\n" * 3_000, RIGHT),
}


@pytest.fixture(scope="module")
def graded():
    readers = {name: (lambda data=data: data) for name, data in NOTEBOOKS.items()}
    tickets = {
        name: SimpleNamespace(
            submission=SimpleNamespace(
                results={}, definitions={}, notices=[], failures=[], doubts=[]
            ),
            file=SimpleNamespace(read=read),
            part="00",
            labels={},
            exercises=["calcular_troco"],
            collection=COURSE,
        )
        for name, read in (readers | {"vanished": vanished}).items()
    }
    limits = Limits(output_mib=1)
    with closing(Launcher(limits, True, COURSE)) as launcher:
        done = list(grade_all([*tickets.values()], launcher, limits, 2, threading.Event()))
    assert len(done) == len(tickets)
    return {name: ticket.submission for name, ticket in tickets.items()}


def mark(submission):
    return submission.results["calcular_troco"].nota if submission.results else None


@pytest.mark.parametrize(
    ("name", "since"), [("newer syntax", 12), ("newer syntax, from Colab", 12), ("newer name", 14)]
)
def test_code_for_a_newer_python_gets_its_mark_or_none(graded, name, since):
    each = graded[name]
    if sys.version_info.minor >= since:
        assert mark(each) == 1
    else:
        assert (each.situation, mark(each)) == ("retida", None)
        assert "Python mais novo" in each.notices[0]


@pytest.mark.parametrize(
    ("name", "expected", "doubt"),
    [
        ("newer syntax, beside a right answer", 1, ""),
        ("many statements", 1, ""),
        ("a name that the student's Python lacks too", 0, "annotationlib"),
        ("a plain syntax error", 0, ""),
        ("a misspelt method", 0, ""),
        ("in a text cell", 0, "célula de texto"),
        ("shown in a statement", 0, ""),
        ("a package", 0, "pacote ausente"),
        ("a forged card", 0, ""),
    ],
)
def test_the_rest_is_graded(graded, name, expected, doubt):
    each = graded[name]
    assert (each.situation, mark(each)) == ("corrigida", expected)
    assert [doubt in line for line in each.doubts] == [True] * bool(doubt)


@pytest.mark.parametrize(
    ("name", "situation", "words"),
    [
        ("a package that worked there", "retida", "pacote ausente"),
        ("no threads", "retida", "impede o corretor"),
        ("vanished", "ilegivel", "mudou durante"),
    ],
)
def test_no_grade_and_the_reason(graded, name, situation, words):
    each = graded[name]
    assert (each.situation, mark(each)) == (situation, None)
    assert words in each.notices[0]
