from tests.course.familias.grading import Sample

DIGEST = "2bd47f3fba2411e1"
ANOTHER_STYLE = """
from collections import Counter

def avaliar_feira(casos, respostas):
    placar = Counter(certos=0, escolha=0, argumentos=0)
    for i, caso in enumerate(casos):
        ultima = ([{"name": None, "args": {}}] + respostas[i]).pop()
        if ultima["name"] != caso["ferramenta"]:
            placar["escolha"] += 1
        elif type(ultima["args"]) is dict and caso["argumentos"].items() <= ultima["args"].items():
            placar["certos"] += 1
        else:
            placar["argumentos"] += 1
    return placar
"""
SECOND = """
from statistics import mean

def nota(c, r):
    if c["ferramenta"] is None:
        return 0 if r else 10
    if [x["name"] for x in r] != [c["ferramenta"]]:
        return 0
    try:
        a = r[0]["args"].copy()
    except AttributeError:
        return 5
    a.pop("obs", None)
    return 10 if a == c["argumentos"] else 5

def NOME(casos, respostas):
    return mean(map(nota, casos, respostas))
"""

SAMPLES = [
    Sample(198, ANOTHER_STYLE),
    Sample(
        198,
        right=[("return {", 'return {"total": len(casos),')],
        wrong=[
            ("chamadas[-1:]", "chamadas[:1]", "só olha a primeira"),
            ("chamadas[-1:]", "[chamadas[-1]]", "IndexError"),
            ("isinstance(args, dict) and ", "", "AttributeError"),
            ("        valem =", "        vereditos = []\n        valem =", "esperava `"),
        ],
    ),
    Sample(
        7102,
        SECOND,
        wrong=[
            # A rounded mean fails.
            (
                "mean(map(nota, casos, respostas))",
                "round(mean(map(nota, casos, respostas)))",
                "recebi `3`",
            ),
        ],
    ),
    Sample(
        ["Chamadas repetidas"],
        wrong=[('(c["name"], c["args"])', '(c["name"], str(c["args"]))', "esperava")],
    ),
]
