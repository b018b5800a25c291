import pytest

from grader.course.familias.erros import FAMILY
from tests.course.familias.grading import Sample, card, first

DIGEST = "894af685c4fa3dca"

FROM_THE_STATEMENT = r"""
import re


@tool(description="Encomenda ingressos e devolve o total em reais.")
def encomendar_ingressos(setor: str, ingressos: int, cep: str):
    try:
        assert ingressos in range(4, 29), "peça entre 4-28 ingressos"
        assert re.fullmatch(r"\d{5}-?\d{3}", cep), f"CEP inválido ({cep})"
        assert setor.strip() in PRECOS, "setores: " + "/".join(s.title() for s in PRECOS)
    except AssertionError as e:
        return f"Erro - {e}"
    return round(ingressos * PRECOS[setor.strip()], 2)
"""

SAMPLES = [
    Sample(
        ["10,11", "começado por", "pelo menos"],
        right=[
            (
                're.fullmatch(r"\\d{10,11}", telefone)',
                "(telefone.isdigit() and len(telefone) in (10, 11))",
            ),
            ('"Erro: "', '"ERRO! "', "{', '.join(PRECOS)}", "{list(PRECOS)}"),
        ],
    ),
    Sample(
        7102,
        FROM_THE_STATEMENT,
        wrong=[
            ("setor.strip()", 'setor.replace(" ", "")', "um texto começado por `Erro`"),
            ("setor.strip()", "setor.strip().lower()", "um texto começado por `Erro`"),
        ],
    ),
]


@pytest.mark.parametrize(
    ("words", "old", "new", "said"),
    [
        ("cep", "re.fullmatch", "re.match", "esperava um"),
        ("PRECOS", "{', '.join(PRECOS)}", "outras", "precisa trazer todas as opções"),
        ("problemas", '" ".join(problemas)', "problemas[0]", "precisa trazer"),
        ('return "Erro', 'return "Erro: " +', "return", "texto começado por `Erro`"),
        ('{"erro":', '{"erro":', '{"error":', "a frase do erro em `erro`"),
    ],
)
def test_a_wrong_answer_gets_its_card(words, old, new, said):
    assert said in card(first(FAMILY, words), old, new)
