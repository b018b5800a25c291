import pytest

from grader.course.familias.paginas import FAMILY
from tests.course.familias.grading import Sample, card, first

DIGEST = "118ba132c91bb690"

FROM_THE_STATEMENT = """
class Desisti(Exception):
    pass

def NOME(pedir, dormir):
    def pagina(n):
        for vez in range(1, 4):
            r = pedir(pagina=n)
            if r["status"] == 200:
                return r
            if vez == 3 or not (r["status"] == 429 or r["status"] > 499):
                raise Desisti(r["status"])
            dormir(float(r.get("espera") or 2))

    try:
        primeira = pagina(1)
        outras = [pagina(n) for n in range(2, primeira["paginas"] + 1)]
    except Desisti as erro:
        return f"Erro: status {erro}"
    return list(dict.fromkeys(i for p in [primeira, *outras] for i in p["itens"]))
"""

SAMPLES = [
    Sample(
        ["é a 1", "3ª falha passageira seguida", "`espera` ou, na falta dela, 2", "ocorrência"],
        FROM_THE_STATEMENT,
        wrong=[
            ('["paginas"] + 1', '["paginas"]', "Aconteceu: `pedir(1)`."),
            ("float(", "(", "Converta-o em número"),
            ('r.get("espera") or 2', "2", "`dormir(2)`"),
            ("> 499", "> 500", "'status': 500"),
            ('Desisti(r["status"])', "Desisti(r)", "não podia chegar ao modelo"),
            ("list(dict.fromkeys(", "sorted(set(", "esperava"),
        ],
    ),
    Sample(
        ["o valor de `espera` ou, na falta dela, 2"],
        right=[("dormir(espera)", "espera and dormir(espera)")],
        wrong=[
            (
                'int(resposta.get("espera", 2))',
                'int(resposta.get("espera", 0)) or 2',
                "'espera': '0'",
            )
        ],
    ),
]


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        (["seguida"], "        falhas = 0\n", ""),
        (["somando"], "        if status != 200", "        falhas = 0\n        if status != 200"),
        (["dormido"], "dormido >", "dormido >="),
        (["pular", "ocorrência"], 'pular += len(resposta["itens"])', "pular = len(itens)"),
    ],
)
def test_a_neighbouring_rule_fails(rule, old, new):
    assert card(first(FAMILY, *rule), old, new)
