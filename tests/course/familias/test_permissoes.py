import pytest

from grader.course.familias.permissoes import FAMILY
from tests.course.familias.grading import card, passes

DIGEST = "708199ab7dc47e61"
VARIANT = FAMILY.variant(0)
RIGHT = [
    """
QUEM = {"reservar_salao": {"morador", "porteiro"}, "bloquear_acesso": {"porteiro"}}

def executar_no_condominio(u, p, fs):
    chefe, nome = u["papel"] == "sindico", p["name"]
    if u["papel"] == "morador" and p["args"]["titular"] != u["nome"]:
        return "Erro: dados de outra pessoa."
    if p["args"].get("horas", 0) > 6 * (1 + chefe) or (u["suspenso"] and not chefe):
        return "Erro: limite estourado ou conta suspensa."
    if nome == "ver_boleto":
        pode = u["papel"] != "porteiro"
    else:
        pode = nome in QUEM and (chefe or u["papel"] in QUEM[nome])
    return fs[nome].invoke(input=dict(reversed(p["args"].items()))) if pode else f"Erro: `{nome}`?"
""",
    VARIANT.answer.replace("usar {nome}", "usar {nome}, só {tabela.get(papel)}"),
]
WRONG = [
    (('tabela.get(papel, ["ver_boleto"])', "ferramentas"), "qualquer ferramenta que exista"),
    (("] > (", "] >= ("), "bem no limite"),
    (("usar {nome}", "isso"), "não cita `bloquear_acesso`"),
    (("return ferramentas", "ferramentas"), "recebi `None`"),
    (
        ("    if nome not in", "    ferramentas[nome].invoke(args)\n    if nome not in"),
        "Aconteceu:",
    ),
    (('return "Erro: a conta', 'return "A conta'), "começa com `Erro:`"),
]


@pytest.mark.parametrize("source", RIGHT)
def test_other_styles_pass(source):
    assert passes(VARIANT, source)


@pytest.mark.parametrize(("edits", "words"), WRONG)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)
