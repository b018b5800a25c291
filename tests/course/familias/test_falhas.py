import pytest

from grader.course.familias.falhas import FAMILY
from tests.course.familias.grading import card, passes

DIGEST = "0f18b958da8ada0c"
VARIANT = FAMILY.variant(0)
RIGHT = [
    """
import re

def sondar_boleto(numero, a, b):
    if not re.fullmatch(r"[1-9]\\d{0,5}", numero):
        return f"Erro: {numero} não é um boleto."
    fila = [a, a, a, b]
    while fila:
        try:
            r = fila.pop(0)(boleto=numero)
            if r["status"] == 200:
                return r["texto"][:26]
            falha, insistir = f"HTTP {r['status']}", r["status"] >= 500
        except Exception as e:
            falha, insistir = e.__class__.__name__, False
        if not insistir:
            fila = fila[-1:]
    return "ERRO: " + falha
""",
    VARIANT.answer.replace("({desfecho})", "com {desfecho} em {boleto}"),
]
WRONG = [
    (("range(3)", "range(4)"), "já inclui a primeira"),
    (("type(erro).__name__", "repr(erro)"), "não podia chegar ao modelo"),
    (("({desfecho})", ""), "não cita `500`"),
    (("except Exception", "except OSError"), "seu código levantou"),
    (("for _ in range(3)", "while True"), "passou de 30 chamadas"),
    (("tentar(reserva)", "tentar(principal)"), "Devia acontecer: `principal("),
    (("Erro: código inválido. Confira com o cliente.", "Erro:"), "não diz a causa"),
]


@pytest.mark.parametrize("source", RIGHT)
def test_other_styles_pass(source):
    assert passes(VARIANT, source)


@pytest.mark.parametrize(("edits", "words"), WRONG)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)
