import pytest

from grader.course.familias.tropecos import FAMILY
from tests.course.familias.styles import card_of

DIGEST = "3df74bd149dbb060"

ANOTHER_STYLE = """
import json

def executar(f, ferramentas):
    if f["name"] not in ferramentas:
        return False, f"Erro: não conheço {f['name']}"
    try:
        return True, str(ferramentas[f["name"]](**json.loads(f["arguments"])))
    except json.JSONDecodeError:
        return False, "Erro: JSON inválido."
    except Exception as e:
        return False, f"Erro: {e}" if isinstance(e, ValueError) else "Erro: falha interna."

def NOME(pedido, cerebro, ferramentas, max_rodadas=5):
    conversa, n = [{"role": "user", "content": pedido}], 0
    while n < max_rodadas:
        n += 1
        conversa.append(m := cerebro(conversa))
        if not m.get("tool_calls"):
            return m["content"], n
        certos = 0
        for c in m["tool_calls"]:
            ok, texto = executar(c["function"], ferramentas)
            certos += ok
            conversa.append({"role": "tool", "tool_call_id": c["id"], "content": texto})
        if certos == 0:
            return "Tente mais tarde.", n
    return "Acabaram as rodadas.", n
"""


@pytest.fixture(scope="module")
def variant():
    return FAMILY.variant(72)


@pytest.mark.parametrize(
    "edit", [(), ("m := cerebro(conversa)", "m := cerebro(mensagens=list(conversa))")]
)
def test_other_styles_pass(variant, edit):
    assert card_of(variant, ANOTHER_STYLE, *edit) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("n < max", "n <= max", "devia ser a última"),
        ("{e}", "{e!r}", "devia receber `'Erro: registro em uso'`"),
        ("except Exception", "except (ValueError, OSError)", "sistema em manutenção"),
        ("certos == 0", "not ok", "deviam ser 2, e foram 1"),
        ("json.JSONDecodeError", "ValueError", "recebeu `'Erro: JSON inválido.'`"),
    ],
)
def test_a_slip_is_shown(variant, old, new, words):
    assert words in card_of(variant, ANOTHER_STYLE, old, new)
