import pytest

from grader.course.familias.textos import FAMILY
from tests.course.familias.grading import Sample, card, first

DIGEST = "416fdd57c8049c98"

FROM_THE_STATEMENT = '''
@tool
def arrumar_sabores(texto: str) -> str:
    """Organiza a lista de sabores do cliente."""
    saida = []
    for linha in texto.splitlines():
        for item in linha.split(","):
            item = item.strip().lower()
            if len(item) < 3:
                continue
            if item in saida:
                saida.remove(item)
            saida.append(item)
    return " | ".join(sorted(saida, key=len)) or "Nenhum sabor válido foi informado."
'''

SAMPLES = [
    Sample(
        ["primeira ocorrência", "Inverta", "minúsculas", "hífen", "lista de textos"],
        right=[
            ("list(dict.fromkeys(itens))", "sorted(set(itens), key=itens.index)"),
            ("itens.reverse()", "itens = tuple(itens[::-1])"),
        ],
    ),
    Sample(7102, FROM_THE_STATEMENT),
]


@pytest.mark.parametrize(
    ("words", "old", "new", "said"),
    [
        ("fromkeys", "itens = list(dict", "list(dict", "repetidos continuam"),
        ("trecho.strip()", "trecho.strip()", "trecho", "espaços ficaram como vieram"),
        ("reverse=True", "key=len, reverse=True)", "key=len)\n    itens.reverse()", "saiu pela"),
        ("isdigit", "any(c.isdigit() for c in item)", "item.isdigit()", "saiu pela"),
    ],
)
def test_a_wrong_answer_gets_its_card(words, old, new, said):
    assert said in card(first(FAMILY, words), old, new).splitlines()[-1]
