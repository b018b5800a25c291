"""The lesson's bench cell, where the learner plays the model behind a real server."""

import itertools

import nbformat

from grader import bancada
from grader.notebooks.cells import run_source
from grader.notebooks.files import notebook_path
from grader.prontas import hospedagem
from tests.course.programs.served_folder import published_as_own
from tests.views.driving import ask, call, text


def test_the_second_click_approves_nothing(monkeypatch):
    monkeypatch.setattr("grader.views.run_view.monotonic", itertools.count().__next__)
    cells = nbformat.read(notebook_path("lessons", "20"), as_version=4).cells
    [source] = [cell.source for cell in cells if "def pela_web" in cell.source]
    names = run_source(source, "bancada", vars(hospedagem) | published_as_own() | {"bancada": id})
    bench = bancada(names["pela_web"])
    ask(bench, "Quero meu dinheiro.")
    call(bench, "reembolsar", numero="1001")
    call(bench, "reembolsar", numero="1005")
    assert "Pedido 1001 reembolsado" in text(bench)
    assert "409" in text(bench) and "Pedido 1005 reembolsado" not in text(bench)
