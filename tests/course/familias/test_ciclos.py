import pytest

from grader.course.familias.ciclos import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "f23c2168de44566f"

ANOTHER_STYLE = """
def NOME(llm, ferramentas, pergunta):
    primeira = llm.bind_tools(ferramentas).invoke(pergunta)
    if len(primeira.tool_calls) == 0:
        return primeira.content, 0
    mapa = {f.name: f for f in ferramentas}
    feitos = [mapa[p["name"]].invoke(p) for p in primeira.tool_calls]
    for m in feitos:
        if m.content[:4] == "Erro":
            return m.content, len(feitos)
    fala = {"role": "user", "content": pergunta}
    segunda = llm.invoke([fala, primeira, *feitos, fala])
    if segunda.tool_calls:
        return "Não concluí.", len(feitos)
    return segunda.content, len(feitos)
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(463)


@pytest.mark.parametrize(
    "edit",
    [(), ("llm.invoke([fala,", 'llm.invoke([("system", "Seja gentil."), ("user", pergunta),')],
)
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("llm.invoke(", "llm.bind_tools(ferramentas).invoke(", "deviam ser nenhuma"),
        ("*feitos, fala", "*feitos", "faltou uma mensagem do usuário"),
        ("primeira, *feitos", "*feitos", "falta a mensagem em que o modelo fez os pedidos"),
        ("*feitos, fala", "fala, *feitos", "fora de ordem"),
        ('m.content[:4] == "Erro"', '"Erro" in m.content', "deviam ser 2, e foram 1"),
        ("segunda.content,", "segunda,", "mensagem inteira"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)
