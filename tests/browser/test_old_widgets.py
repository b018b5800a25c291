"""The widgets under Colab's ipywidgets 7.7.1, which renders in Notebook 6."""

import nbformat
import pytest
from playwright.sync_api import expect

from grader.authoring.bundle import package_bundle
from grader.authoring.setup_cell import setup_cell
from tests.browser.pages import QuizOnPage, cut_off, photograph
from tests.environments import Environment

pytestmark = pytest.mark.browser

QUESTIONS = ["cartao_pendente", "tres_modelos"]
STATIC = ['verificar("calcular_troco", lambda pago, preco: 0)', "arquitetura()", "progresso()"]
COLABS_DARK_THEME = ":root { --colab-primary-text-color: #e8eaed; --jp-content-font-color1: #000 }"
TEXT_COLOURS = """outputs => outputs
    .flatMap(output => [...output.querySelectorAll("strong, label, td")])
    .map(text => getComputedStyle(text).color)"""


def test_widgets_work_right_after_the_setup_cell_installs_the_course(visit, tmp_path):
    colab = Environment.like_colab(tmp_path / "colab")
    sources = ["from grader import *", *(f'quiz("{q}")' for q in QUESTIONS), "ciclo()", *STATIC]
    cells = [setup_cell(None, package_bundle()), *map(nbformat.v4.new_code_cell, sources)]
    path = tmp_path / "aula.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)

    with visit([colab.program("jupyter-notebook"), "--allow-root", path]) as page:
        expect(page.locator("#kernel_indicator_icon.kernel_idle_icon")).to_be_visible()
        page.get_by_role("link", name="Cell", exact=True).click()
        page.locator("#run_all_cells").click()
        for question_id in QUESTIONS:
            cell = page.locator(".code_cell", has_text=f'quiz("{question_id}")')
            quiz = QuizOnPage(cell, question_id)
            quiz.answer_wrongly_then_rightly()
            expect(cell.locator(".grader-fallback")).to_contain_text("✓ Isso mesmo.")
            expect(cell.locator(".grader-fallback")).to_be_hidden()
            photograph(quiz.box, f"ipywidgets7-{question_id}")
            assert cut_off(quiz.box) == []
        cycle = page.locator(".grader-cycle")
        cycle.get_by_role("button", name="Próximo").click()
        expect(cycle.get_by_role("status")).to_contain_text("Passo 2 de 6")
        photograph(cycle, "ipywidgets7-ciclo")
        expect(page.get_by_text("aulas concluídas")).to_be_visible()
        page.add_style_tag(content=COLABS_DARK_THEME)
        colours = page.locator(".output_subarea").evaluate_all(TEXT_COLOURS)
        assert set(colours) == {"rgb(232, 234, 237)"}
    assert colab.versions()["ipywidgets"] == "7.7.1"
