import pytest

from grader.course.familias.buscas import FAMILY
from tests.course.familias.grading import Sample, card, first

DIGEST = "91791f223f8f449d"
HARMLESS = {r"return None -> return None": "it is the same code"}

FROM_THE_STATEMENT = """
def NOME(indice, pergunta, limite):
    limpa = "".join(c if c.isalnum() else " " for c in pergunta.lower())
    palavras = [p for p in limpa.split() if len(p) > 3]
    def rodar(operador):
        sql = "SELECT fonte FROM trechos(?) ORDER BY rank"
        return [linha[0] for linha in indice.execute(sql, (operador.join(palavras),))]
    if palavras:
        return list(dict.fromkeys(rodar(" ") or rodar(" OR ")))[:limite] or None
"""

SAMPLES = [
    Sample(
        ["menos de 4", "procure os que têm", "melhor trecho de cada", "com a fonte", "`None`"],
        FROM_THE_STATEMENT,
    ),
]


@pytest.mark.parametrize(
    ("words", "old", "new"),
    [
        ("", " ORDER BY bm25(trechos)", ""),
        ("", 're.findall(r"\\w+", pergunta.lower())', "pergunta.lower().split()"),
        ("Descarte estas", ".lower()", ""),
        ("só algarismos", " and not p.isdigit()", ""),
        ("pare antes", "limite:\n            break", "limite:\n            continue"),
        ("melhor trecho de cada", "in achados:", "in achados[:limite]:"),
        ("não valem mais", "in achados:", "in achados[:limite]:"),
        ("não valem mais", "MATCH ?", "MATCH ? AND fonte != 'antigo.pdf'"),
        ("última das", "termos[-1]", '" OR ".join(termos)'),
        ("começo de palavra", '[" OR ".join(termos), ', "["),
    ],
)
def test_a_near_miss_fails(words, old, new):
    assert "Com `pergunta=" in card(first(FAMILY, words), old, new)


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("if not escolhidos:", "if True:", "uma lista, e veio um texto"),
        ('return "Não achei"', "return []", "um texto, e veio uma lista"),
    ],
)
def test_the_kind_asked_for_is_said_of_the_case_as_the_statement_asks_for_both(old, new, kinds):
    variant = first(FAMILY, "uma lista com a fonte", '`"Não achei"`')
    assert f"Nesse caso, o enunciado pede {kinds}." in card(variant, old, new)
