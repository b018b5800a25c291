"""The panel of a whole term, on a laptop's screen."""

import pytest

from grader.course import COURSE
from tests.classroom.term.terms import put, turma

pytestmark = pytest.mark.browser


def test_the_last_column_shows_without_scrolling(chromium, tmp_path):
    own = ["prova1", "prova2", "projeto"]
    grades = [f"1;{name};10" for name in [*COURSE.lesson_numbers(), *own]]
    files = {f"entregas/{number}/.vazia": "" for number in COURSE.lesson_numbers()} | {
        "alunos.csv": "Nome;Matrícula\nAna Souza;1",
        "turma.toml": "".join(f"[atividades.{name}]\nmanual = true\n" for name in own),
        "ajustes.csv": "\n".join(["matricula;atividade;nota", *grades]),
    }
    turma(put(tmp_path, files))
    with chromium.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.goto((tmp_path / "resultado/painel.html").as_uri())
        assert page.locator(".map thead th").count() == len(grades) + 2
        assert page.locator(".scroll").evaluate("map => map.scrollWidth <= map.clientWidth")
