from grader.course.familias.cortes import FAMILY
from tests.course.familias.grading import Sample, card, first

DIGEST = "5f44c22f2970c966"
WORDS = ["mais 20 para cada", "e o passo mais recente", "do mais pesado"]
FROM_THE_STATEMENT = """
def peso(bloco):
    return sum(len(m.content) + (20 * len(m.tool_calls) if m.type == "ai" else 0) for m in bloco)

def NOME(mensagens, limite):
    inicios = [i for i, m in enumerate(mensagens) if m.type != "tool"]
    blocos = [mensagens[a:b] for a, b in zip(inicios, inicios[1:] + [None])]
    passo = [b for b in blocos if b[-1].type == "tool"][-1]
    while sum(map(peso, blocos)) > limite:
        soltos = [b for b in blocos[1:-1] if b is not passo]
        if not soltos:
            break
        maior = max(soltos, key=peso)
        blocos = [b for b in blocos if b is not maior]
    return sum(blocos, [])
"""

SAMPLES = [
    Sample(
        WORDS,
        FROM_THE_STATEMENT,
        wrong=[
            ("> limite", ">= limite", "deviam ficar"),
            ("20 * len(m.tool_calls)", "20 * bool(m.tool_calls)", "deviam ficar"),
            ("max(soltos", "min(soltos", "deviam ficar"),
            ("blocos[1:-1]", "blocos[1:]", "deviam ficar"),
            ("sum(blocos, [])", "sum((b[:2] for b in blocos), [])", "sem um dos seus resultados"),
            ("sum(blocos, [])", "sum((b[-1:] for b in blocos), [])", "ficou órfão"),
            (' if m.type == "ai" else 0', "", 'Só as mensagens do tipo `"ai"`'),
        ],
    ),
    Sample(
        ["e a resposta mais recente"],
        wrong=[('blocos[i][-1].type == "ai"', 'blocos[i][0].type == "ai"', "deviam ficar")],
    ),
]


def test_the_history_has_to_be_left_as_it_came():
    variant = first(FAMILY, *WORDS)
    kept = "[m for i in ficam for m in blocos[i]]"
    in_place = f"mensagens[:] = {kept}\n    return mensagens"
    assert "voltou alterada" in card(variant, f"return {kept}", in_place)
