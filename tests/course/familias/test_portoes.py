from tests.course.familias.grading import Sample

DIGEST = "2d831d2cfc0adc77"
ANOTHER_STYLE = """
from fractions import Fraction

def passa(caso):
    acertos, erros = caso["execucoes"].count(True), caso["execucoes"].count(False)
    return acertos > 0 and Fraction(acertos, acertos + erros) >= Fraction(2, 3)

def NOME(casos):
    ruins = [caso for caso in casos if not passa(caso)]
    barra = not casos or any(c["critico"] for c in ruins) or 1 - len(ruins) / len(casos) < 0.75
    return dict(reprovados=[c["nome"] for c in ruins], libera=not barra)
"""

WORDS = ["Cada `None` é descartado", "dois terços", "foi reprovado", "três quartos"]
SAMPLES = [
    Sample(WORDS, ANOTHER_STYLE),
    Sample(
        WORDS,
        wrong=[
            ("bool(casos) and ", "", "`casos=[]`"),
            ("is not None", "is True", "esperava `libera = False`"),
            ("any(valem) and ", "", "[None]"),
            ("vetado = True", "vetado = True\n            break", "reprovados"),
        ],
    ),
]
