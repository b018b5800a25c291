import pytest

from grader.course.familias.pedidos import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "5582198ac12df7ab"

ANOTHER_STYLE = """
import json
from langchain_core.messages import ToolMessage

def NOME(resposta, ferramentas):
    saida, vistos, parados = [], {}, []
    for p in resposta.tool_calls:
        chave = p["name"] + json.dumps(p["args"])
        acao = p["name"] == ferramentas[3].name
        if (acao and p is not resposta.tool_calls[-1]) or chave in vistos:
            recusa = acao and p is not resposta.tool_calls[-1]
            texto = "Pedido recusado." if recusa else f"Veja {vistos[chave]}"
            saida.append(ToolMessage(content=texto, tool_call_id=p["id"]))
            parados.append(p["id"])
            continue
        vistos[chave] = p["id"]
        for _ in range(2):
            try:
                pronta = next(f for f in ferramentas if f.name == p["name"]).invoke(p)
                break
            except ValueError as e:
                pronta = ToolMessage("Erro: " + str(e), tool_call_id=p["id"], status="error")
        saida.append(pronta)
    return saida, parados
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(170)


@pytest.mark.parametrize(
    "edit", [(), ("return saida, parados", "return [tuple(saida), tuple(parados)]")]
)
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (' + json.dumps(p["args"])', "", "devia receber"),
        ("range(2)", "range(3)", "deviam ser 2, e foram 3"),
        ("        saida.append(pronta)", "    saida.append(pronta)", "só o último teve resposta"),
        ("return saida, parados", "return saida", "esperava o par `(mensagens, parados)`"),
        ("return saida,", "return saida[::-1],", "nos ids de `mensagens`"),
        ("append(pronta)", "append(pronta.content)", "devia ter só `ToolMessage`"),
        ('chave = p["name"]', "chave = p.name", "com colchetes"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)
