import pytest

from grader.course.familias.relatorios import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "b751c13883e829fc"
HARMLESS = {"m.type == 'tool' ->": "No other message starts with `Erro`."}

ANOTHER_STYLE = """
from collections import Counter

def NOME(resultado):
    contagem, args, recusados, chamadas = Counter(), {}, [], 0
    for m in resultado["messages"]:
        if m.type == "tool":
            contagem[m.name] += 1
            if m.content.startswith("Erro"):
                recusados.append(args[m.tool_call_id])
        elif m.type == "ai" and not m.text.startswith("Model call limits"):
            chamadas += 1
            args |= {p["id"]: p["args"] for p in m.tool_calls}
    return dict(contagem=contagem, recusados=recusados, chamadas=chamadas)
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(349)


@pytest.mark.parametrize(
    "edit", [(), ("recusados=recusados", "recusados=tuple(recusados), extra=1")]
)
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('m.content.startswith("Erro")', '"Erro" in m.content', "em `recusados`"),
        (' and not m.text.startswith("Model call limits")', "", "freada"),
        ("Counter(),", "Counter(total=0),", "em `contagem`"),
        ("chamadas=chamadas", "vezes=chamadas", "faltou a chave `chamadas`"),
        ('m.type == "ai" and ', "", "Confira o `.type`"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)


FROM_THE_STATEMENT = """
from langchain_core.messages import AIMessage, ToolMessage


def relatorio_da_oficina(resultado):
    caminho, erros, bom = [], set(), None
    for m in resultado["messages"]:
        if isinstance(m, AIMessage) and m.tool_calls:
            caminho.append([c["name"] for c in m.tool_calls])
        elif isinstance(m, ToolMessage):
            if m.content.startswith("Erro"):
                erros.add(len(caminho))
            else:
                bom = m.content
    return dict(
        caminho=caminho,
        rodadas_com_erro=sorted(erros),
        resposta=bom if m.content.startswith("Model call limits exceeded") else m.content,
    )
"""


def test_an_answer_written_from_the_statement_passes():
    variant = FAMILY.variant(7102)
    assert card_of(variant, variant.starter + FROM_THE_STATEMENT) == ""
