import pytest

from grader.course.familias.compras import FAMILY
from tests.course.familias.grading import card, passes

DIGEST = "ea54436a0bbf5ec1"
VARIANT = FAMILY.variant(0)
RIGHT = [
    """
import sqlite3
from contextlib import closing

def devolver_compra(banco, cliente, papel, numero):
    with closing(sqlite3.connect(banco)) as c, c:
        for antes, parte in [("entregue", 1), ("retirado", 0.5)] * (papel in PAPEIS):
            sql = "UPDATE pedidos SET situacao = 'devolvido' WHERE numero = ? AND cliente = ? "
            sql += "AND situacao = ? AND valor <= 280 RETURNING produto, valor"
            for produto, valor in c.execute(sql, (numero, cliente, antes)).fetchall():
                sql = "UPDATE produtos SET estoque = estoque + (estoque < 9) WHERE nome = ?"
                c.execute(sql, (produto,))
                return round(valor * parte, 2)
    return f"Erro: {cliente} não pode devolver o pedido {numero}."

PAPEIS = ["cliente", "atendente"]
""",
    VARIANT.answer.replace("    return negado", '    return f"{negado} ({numero})"'),
]
WRONG = [
    (("WHERE numero = ?\n", "WHERE ? > 0\n"), "Aconteceu: `pedidos passa a ter"),
    ((" or dono != cliente", ""), "Devia acontecer: nada"),
    (
        ("cliente:\n        return negado", 'cliente:\n        return "Erro: é de " + dono'),
        "chegar",
    ),
    (("sql, [produto]", """sql.replace("?", f"'{produto}'")"""), "apóstrofo"),
    (("'retirado')", "'retirado', 'devolvido')"), "Devia acontecer: nada"),
]


@pytest.mark.parametrize("source", RIGHT)
def test_other_styles_pass(source):
    assert passes(VARIANT, source)


@pytest.mark.parametrize(("edits", "words"), WRONG)
def test_a_wrong_answer_is_told_what_was_seen(edits, words):
    assert words in card(VARIANT, *edits)
