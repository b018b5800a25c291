from grader.course.familias.reenvios import FAMILY
from tests.course.familias.grading import Sample, first, passes

DIGEST = "0ca2150a57d99210"
WORDS = ["creditar", "a mesma `origem`", "503", "409", "400", "lista dos códigos"]

SAMPLES = [
    Sample(
        WORDS,
        wrong=[
            ('(aviso["origem"], aviso["id"])', 'aviso["id"]', "Devia acontecer"),
            (
                "        try:",
                '        tratados[chave] = aviso["centavos"]\n        try:',
                "TimeoutError",
            ),
            ("return 200 if", "return 200 if True or", "409"),
            ('"] > ', '"] >= ', "Aconteceu: nada"),
        ],
    ),
]


def test_another_style_passes():
    variant = first(FAMILY, *WORDS)
    limit = variant.statement.partition("passa de ")[2].split()[0]
    source = f"""
def tratar_avisos_de_pix(entregas, creditar):
    feitos, saida = [], []
    for e in entregas:
        iguais = [f for f in feitos if f["id"] == e["id"] and f["origem"] == e["origem"]]
        if e["assinatura_confere"] is False:
            saida.append(401)
        elif e["idade"] > {limit}:
            saida.append(400)
        elif iguais:
            saida.append(409 if iguais[0]["centavos"] != e["centavos"] else 200)
        else:
            try:
                creditar(centavos=e["centavos"])
                feitos.append(e)
                saida.append(201)
            except OSError:
                saida.append(503)
    return saida
"""
    assert passes(variant, source)
