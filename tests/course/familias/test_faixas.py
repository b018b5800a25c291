from grader.course.familias.faixas import FAMILY
from tests.course.familias.grading import Sample, card, first

DIGEST = "45d7ccf4c5cacbb0"

FROM_THE_STATEMENT = '''
@tool
def cobrar_bicicleta(minutos: int, eletrica: bool = False):
    """Preço de um passeio de bicicleta."""
    if minutos <= 0:
        return "Erro: minutos deve ser positivo."
    for ate, taxa in [(10, 0.9), (30, 0.8), (float("inf"), 0.7)]:
        if minutos <= ate:
            break
    valor = max(5, taxa * minutos)
    if eletrica:
        valor *= 1.2
    return round(valor, 2)
'''

SAMPLES = [
    Sample(
        0,
        right=[
            ("return total", "return round(total, 2)"),
            ('return "Erro', 'raise ValueError("Erro', '."\n', '.")\n'),
        ],
    ),
    Sample(
        ["if peso < 1", "inteira"],
        wrong=[
            # A border on the wrong side gets its cause.
            ("if peso < ", "if peso <= ", "faixa vizinha"),
        ],
    ),
    Sample(
        ["teto"],
        wrong=[
            # A forgotten ceiling gets its cause.
            ("total = min(total", "min(total", "sem o teto"),
        ],
    ),
    Sample(7102, FROM_THE_STATEMENT),
]


def test_an_unforeseen_slip_gets_evidence_and_no_cause():
    said = card(first(FAMILY, "fatias"), "total += max(min", "total = max(min")
    assert said.splitlines()[-1].startswith("Sua função saiu pela linha")
