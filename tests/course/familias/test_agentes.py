import pytest

from grader.course.familias.agentes import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "3612d15ab1246597"

ANOTHER_STYLE = """
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware

def NOME(llm, ferramentas, pergunta, cliente):
    minhas = list(ferramentas)
    for f in list(minhas):
        if f.name in cliente.get("bloqueadas", ()):
            minhas.remove(f)
    n = min(3, cliente["creditos"])
    agente = create_agent(llm, minhas, middleware=[ModelCallLimitMiddleware(run_limit=n)])
    entrada = [("system", "Você atende " + cliente["nome"] + "."), ("user", pergunta)]
    conversa = agente.invoke({"messages": entrada})["messages"]
    if conversa[-1].content.startswith("Model call limits"):
        return "Seu limite acabou.", None
    return conversa[-1].content, n - sum(m.type == "ai" for m in conversa)
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(86)


@pytest.mark.parametrize("edit", [(), ("(run_limit=n)", "(thread_limit=n)")])
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("= list(ferramentas)", "= ferramentas", "alterou a lista"),
        ("llm, minhas", "llm, ferramentas", "as ferramentas da chamada 1"),
        ('("system"', '("user"', "faltou uma mensagem de sistema"),
        ("run_limit=n", "run_limit=n + 1", "devia ser a última"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)
