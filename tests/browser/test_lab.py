"""The course in JupyterLab, started by `grader iniciar --abrir`."""

import sys

import nbformat
import pytest
from playwright.sync_api import expect

from grader.notebooks.files import folder, notebook_path
from tests.browser.pages import Lab, cut_off, photograph

pytestmark = pytest.mark.browser

SINGLE, MULTIPLE = "cartao_pendente", "tres_modelos"
CHECK = 'verificar("calcular_troco"'


def change(expression):
    return (
        f"def calcular_troco(pago, preco):\n    return {expression}\n\n\n{CHECK}, calcular_troco)"
    )


def test_an_exercise_is_mended_and_the_progress_outlives_a_restart(start_lab, tmp_path):
    with start_lab() as lab:
        expect(lab.notebook.locator("h1").first).to_contain_text("00 · Comece aqui")
        expect(lab.notebook.get_by_text("import grader.notebooks.preparo")).to_be_hidden()
        lab.run_all()
        expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
        expect(lab.run("progresso()")).to_contain_text("○ 00 · Comece aqui0 de 20 de 3")
        expect(lab.run(CHECK)).to_contain_text(": pendente")
        expect(lab.run(CHECK, change("preco - pago"))).to_contain_text("esperava")
        photograph(lab.cell(CHECK), "cartao")
        expect(lab.run(CHECK, change("pago - preco"))).to_contain_text(": correto")
        lab.cell(CHECK)
        photograph(lab.page, "inicio")
        quiz = lab.quiz(SINGLE)
        quiz.answer(*quiz.right)
        expect(quiz.feedback).to_contain_text("✓")

    # With the lesson back to its starters, only the stored progress can hold the marks.
    next((tmp_path / "aulas").glob("00_*")).unlink()
    with start_lab() as lab:
        lab.run_all()
        progress = lab.run("progresso()")
        expect(progress).to_contain_text("◐ 00 · Comece aqui1 de 21 de 3")
        photograph(progress, "progresso")


def test_a_lesson_reopened_the_next_day_is_readable_and_remembers(start_lab, visit, tmp_path):
    with start_lab() as lab:
        expect(lab.page.get_by_role("menuitem", name="Arquivo", exact=True)).to_be_visible()
        lab.run_all()
        quiz = lab.quiz(SINGLE)
        quiz.answer(*quiz.right)
        expect(quiz.feedback).to_contain_text("✓ Isso mesmo.")
        expect(lab.notebook.get_by_text("rode esta célula de novo").first).to_be_hidden()
        photograph(lab.page, "hoje")
        lab.save()

    lesson = next((tmp_path / "aulas").glob("00_*"))
    with visit([sys.executable, "-m", "jupyterlab", "--allow-root", lesson]) as page:
        lab = Lab(page)
        expect(page.get_by_role("menuitem", name="File", exact=True)).to_be_visible()
        for question_id, words in [(MULTIPLE, "Ver a resposta"), (SINGLE, "✓ Isso mesmo.")]:
            cell = lab.cell(f'quiz("{question_id}")')
            error = cell.get_by_text("model not found")
            expect(error).to_have_count(1)
            expect(error).to_be_hidden()
            expect(cell.get_by_text(words)).to_be_visible()
            expect(cell.get_by_text("rode esta célula de novo")).to_be_visible()
        photograph(page, "amanha")
        lab.run("from grader import conectar")
        lab.run(f'quiz("{SINGLE}")')
        quiz = lab.quiz(SINGLE)
        expect(quiz.feedback).to_contain_text("✓ Você já acertou")
        expect(quiz.inputs.nth(*quiz.right)).to_be_checked()
        photograph(page, "amanha-de-novo")
        quiz.answer_wrongly_then_rightly()


def test_a_restart_leaves_no_button_that_does_nothing(lab):
    lab.run_all()
    quiz = lab.quiz(SINGLE)
    quiz.answer(*quiz.right)
    expect(quiz.feedback).to_contain_text("✓ Isso mesmo.")
    lab.restart()
    fallback = lab.cell(f'quiz("{SINGLE}")').locator(".grader-fallback")
    expect(quiz.button).to_be_hidden()
    expect(fallback.get_by_text("✓ Isso mesmo.")).to_be_visible()
    photograph(lab.page, "reiniciado")
    lab.run_all()
    expect(quiz.feedback).to_contain_text("✓ Você já acertou")
    expect(quiz.button).to_be_visible()
    expect(fallback).to_be_hidden()


def test_quizzes_take_a_wrong_answer_and_then_a_right_one(lab):
    lab.run_all()
    for question_id in (SINGLE, MULTIPLE):
        lab.quiz(question_id).answer_wrongly_then_rightly()
    photograph(lab.quiz(SINGLE).box, "quiz")
    lab.use_dark_theme()
    photograph(lab.quiz(MULTIPLE).box, "quiz-escuro")
    photograph(lab.run("progresso()"), "progresso-escuro")
    photograph(lab.run(CHECK, change("0")), "cartao-escuro")
    lab.narrow()
    photograph(lab.cell("progresso()"), "progresso-estreito")
    for question_id in (SINGLE, MULTIPLE):
        photograph(lab.quiz(question_id).box, f"quiz-estreito-{question_id}")
        assert cut_off(lab.quiz(question_id).box) == []


def test_quizzes_need_only_the_keyboard(lab):
    lab.run_all()
    press = lab.page.keyboard.press
    for question_id in (SINGLE, MULTIPLE):
        quiz = lab.quiz(question_id)
        # The caret starts in the cell's code, where it is when the learner runs the cell.
        lab.cell(f'quiz("{question_id}")').locator(".cm-content").click()
        press("Escape")
        for _ in range(15):
            press("Tab")
            if quiz.box.locator("input:focus").count():
                break
        for at, option in enumerate(quiz.question.options):
            expect(quiz.inputs.nth(at)).to_be_focused()
            if option.correct:
                press("Space")
            press("Tab")
        expect(quiz.button).to_be_focused()
        press("Enter")
        expect(quiz.feedback).to_contain_text("✓ Isso mesmo.")
        photograph(quiz.box, f"quiz-teclado-{question_id}")


def test_the_cycle_is_walked_step_by_step(lab):
    lab.open("04")
    lab.run_all()
    lab.cell("ciclo()")
    cycle = lab.notebook.locator(".grader-cycle")
    card = cycle.get_by_role("status")
    for step in range(1, 6):
        expect(card).to_contain_text(f"Passo {step} de 6")
        cycle.get_by_role("button", name="Próximo").click()
    expect(card).to_contain_text("Passo 6 de 6: O modelo responde")
    cycle.get_by_role("button", name="3", exact=True).click()
    expect(card).to_contain_text("Passo 3 de 6")
    cycle.get_by_role("button", name="Anterior").click()
    expect(card).to_contain_text("Passo 2 de 6: O modelo pede uma ferramenta")
    photograph(cycle, "ciclo")
    lab.use_dark_theme()
    photograph(cycle, "ciclo-escuro")
    lab.narrow()
    photograph(cycle, "ciclo-estreito")
    assert cut_off(cycle) == []


def test_no_price_turns_into_a_formula(start_lab, tmp_path):
    lessons = [nbformat.read(path, 4) for path in sorted(folder("lessons").glob("*.ipynb"))]
    texts = [cell.source for each in lessons for cell in each.cells if cell.cell_type == "markdown"]
    prices = "\n\n".join(text for text in texts if "$" in text)
    # The one real formula, at the end, tells when the typesetting is over.
    page = lessons[0]
    page.cells[1:] = [nbformat.v4.new_markdown_cell(f"{prices}\n\n$1$")]
    (tmp_path / "aulas").mkdir()
    nbformat.write(page, tmp_path / "aulas" / notebook_path("lessons", "00").name)
    with start_lab() as lab:
        formulas = lab.notebook.locator("mjx-container math")
        expect(formulas.last).to_have_text("1")
        assert formulas.all_text_contents() == ["1"], 'write "20 reais" after the first R\\$'
