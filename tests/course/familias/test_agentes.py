import pytest

from grader.course.familias.agentes import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "19fb825ca5f3974b"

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
        ("llm, minhas", "llm, ferramentas", "a chamada 1 ao modelo devia levar"),
        ('("system"', '("user"', "faltou uma mensagem de sistema"),
        ("run_limit=n", "run_limit=n + 1", "devia ser a última"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)


FROM_THE_STATEMENT = """
def agente_da_rodoviaria(llm, ferramentas, pergunta, cliente):
    fs = [f for f in ferramentas if cliente["cadastrado"] or f.name != "emitir_passagem"]
    agente = create_agent(
        model=llm,
        tools=fs,
        middleware=[ModelCallLimitMiddleware(run_limit=3 if cliente["plano"] == "ouro" else 2)],
    )
    ms = agente.invoke(
        {
            "messages": [
                {"role": "system", "content": "Você atende " + cliente["nome"] + "."},
                {"role": "user", "content": pergunta},
            ]
        }
    )["messages"]
    if ms[-1].content.startswith("Model call limits exceeded"):
        return "Tente mais tarde.", None
    return ms[-1].content, [p["name"] for m in ms if m.type == "ai" for p in m.tool_calls]
"""


def test_an_answer_written_from_the_statement_passes():
    variant = FAMILY.variant(7102)
    assert card_of(variant, variant.starter + FROM_THE_STATEMENT) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            '3 if cliente["plano"] == "ouro" else 2',
            '2 if cliente["plano"] == "prata" else 3',
            "avulso",
        )
    ],
)
def test_a_near_miss_fails(old, new, words):
    variant = FAMILY.variant(7102)
    assert words in card_of(variant, variant.starter + FROM_THE_STATEMENT, old, new)
