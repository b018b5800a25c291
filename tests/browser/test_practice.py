"""`treinar` in JupyterLab: the new cell, and the same cell after a restart."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from grader.course.familias._practice import named
from grader.notebooks.answers import answer_cell
from tests.browser.pages import photograph

pytestmark = pytest.mark.browser


def test_the_starter_comes_in_a_new_cell_that_outlives_the_kernel(start_lab, tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("# 99 · Treino"),
        nbformat.v4.new_code_cell('from grader import treinar\n\ntreinar("faixas")'),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (tmp_path / "aulas").mkdir()
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "aulas/treino.ipynb"
    )

    def open_it(lab):
        lab.page.locator(".jp-DirListing-item").get_by_text("treino.ipynb").dblclick()
        lab.notebook = lab.page.get_by_role("tabpanel", name="treino.ipynb")
        expect(lab.notebook.locator("h1")).to_be_visible()
        expect(lab.page.locator("#jp-main-statusbar")).to_contain_text(re.compile("Idle|Ocioso"))

    with start_lab() as lab:
        lab.page.set_viewport_size({"width": 1180, "height": 1500})
        open_it(lab)
        sheet = lab.run('treinar("faixas")')
        expect(sheet.locator("table")).to_contain_text("R$ ")
        name = re.search(r"cobrar_\w+", sheet.inner_text())[0]
        expect(lab.run(f"def {name}")).to_contain_text(f"{name}: pendente")
        photograph(lab.page, "treino")
        lab.save()
    with start_lab() as lab:
        lab.page.set_viewport_size({"width": 1180, "height": 1500})
        open_it(lab)
        solved = answer_cell(name, "from grader import verificar\n" + named(name).variant.answer)
        expect(lab.run(f"def {name}", solved)).to_contain_text(f"{name}: correto")
        shown = (
            f'from grader import dica, progresso\ndisplay(*map(dica, ["{name}"] * 3), progresso())'
        )
        lab.run('treinar("faixas")', shown)
        expect(lab.notebook).to_contain_text("regras com faixas (aula 02)")
        photograph(lab.page, "treino-progresso")
