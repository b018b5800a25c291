"""The bench and the approval buttons by keyboard, on ipywidgets 8 and on Colab's 7.7.1."""

import nbformat
import pytest
from playwright.sync_api import expect

from grader.authoring.bundle import package_bundle
from grader.authoring.setup_cell import setup_cell
from tests.browser.pages import cut_off, photograph
from tests.environments import Environment

pytestmark = pytest.mark.browser

CELL = '''
from typing import Literal
from IPython.display import display
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from grader import bancada, chamada, pedir_aprovacao, roteiro

@tool
def rachar_conta(total: float, pessoas: int, gorjeta: Literal["sem", "10%"] = "sem") -> str:
    """Divide a conta do bar e diz quanto cada pessoa paga."""
    while pessoas < 0:
        pass
    return f"R$ {total * (1.1 if gorjeta == '10%' else 1) / pessoas:.2f} por pessoa"

display(bancada([rachar_conta]))

pedidos = [chamada("rachar_conta", total=n, pessoas=1) for n in (10, 20)]
freio = HumanInTheLoopMiddleware({"rachar_conta": True})
caixa = create_agent(
    roteiro(*pedidos, "Fim."), [rachar_conta], middleware=[freio], checkpointer=InMemorySaver()
)
config = {"configurable": {"thread_id": "1"}}
caixa.invoke({"messages": "Pague."}, config)
pedir_aprovacao(caixa, config)
'''


def answer(field, text):
    """The focus must come to the field by itself."""
    expect(field).to_be_focused()
    field.page.keyboard.type(text)
    field.page.keyboard.press("Enter")


def converse(page, name):
    bench, keys = page.locator(".grader-bench"), page.keyboard
    log, field = bench.get_by_role("log"), bench.get_by_label
    field("Sua pergunta").click()
    answer(field("Sua pergunta"), "Deu R$ 180 e somos 4. Quanto fica, com os 10%?")
    answer(field("total"), "180")
    answer(field("pessoas"), "4")
    expect(field("gorjeta")).to_be_focused()
    field("gorjeta").select_option("10%")
    keys.press("Tab")
    keys.press("Enter")
    expect(log).to_contain_text("R$ 49.50 por pessoa")
    expect(field("Sua resposta")).to_be_focused()
    photograph(bench, name)
    assert cut_off(bench) == []
    answer(field("Sua resposta"), "R$ 49,50 para cada um.")

    answer(field("Sua próxima pergunta"), "E se formos menos um?")
    answer(field("total"), "180")
    answer(field("pessoas"), "-1")
    bench.get_by_role("button", name="Pedir a ferramenta").click()
    bench.get_by_role("button", name="Parar").click()
    expect(log).to_contain_text("A execução foi interrompida.")
    bench.get_by_text("Levar esta conversa").click()
    expect(bench).to_contain_text("chamada('rachar_conta', total=180, pessoas=4, gorjeta='10%')")


def hold_enter_on_approve(page):
    approval = page.locator(".grader-approval")
    approval.get_by_role("button", name="Aprovar").focus()
    page.keyboard.down("Enter")
    expect(approval.get_by_role("status")).to_contain_text('"total": 20')
    for _ in range(10):
        page.keyboard.down("Enter")
        page.wait_for_timeout(100)
    page.keyboard.up("Enter")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(approval).to_contain_text("Pedido recusado")
    expect(approval).to_contain_text("R$ 10.00 por pessoa")


def test_in_jupyterlab(lab):
    lab.page.set_viewport_size({"width": 1180, "height": 1200})
    lab.run("NOME = ", CELL)
    converse(lab.page, "bancada")
    lab.page.get_by_label("Sua próxima pergunta").click()
    lab.save()
    hold_enter_on_approve(lab.page)


def test_the_agent_is_built_while_the_learner_reads(lab):
    lab.run("NOME = ", "from grader import bancada\n(vazia := bancada([]))")
    expect(lab.page.get_by_label("Sua pergunta")).to_be_visible()
    lab.page.wait_for_timeout(1000)
    lab.run('quiz("tres_modelos")', "print('Pronta:', vazia.run.is_ready)")
    expect(lab.cell("Pronta:").locator(".jp-OutputArea")).to_contain_text("Pronta: True")


def test_on_colabs_widgets(visit, tmp_path):
    colab = Environment.like_colab(tmp_path / "colab")
    cells = [setup_cell(None, package_bundle()), nbformat.v4.new_code_cell(CELL)]
    path = tmp_path / "aula.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    with visit([colab.program("jupyter-notebook"), "--allow-root", path]) as page:
        expect(page.locator("#kernel_indicator_icon.kernel_idle_icon")).to_be_visible()
        page.get_by_role("link", name="Cell", exact=True).click()
        page.locator("#run_all_cells").click()
        converse(page, "ipywidgets7-bancada")
        hold_enter_on_approve(page)
