from tests.course.familias.grading import Sample

DIGEST = "56b3afc2bcdbe3ad"
ANOTHER_STYLE = """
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
"""
SECOND = """
from grader.prontas.loja import executar_sql

def NOME(banco, cliente, papel, numero):
    sql = "SELECT cliente, produto, valor, situacao FROM pedidos WHERE numero = ?"
    linhas = executar_sql(banco, sql, [numero])
    if not linhas:
        return f"Erro: pedido {numero} não existe."
    dono, produto, valor, situacao = linhas[0]
    if not (papel == "atendente" or papel == "cliente" and dono == cliente):
        return f"Erro: {cliente}, você não pode cancelar esse pedido."
    if situacao not in ("em separação", "aguardando pagamento"):
        return f"Erro: o pedido de {produto} está {situacao}."
    if valor > 130:
        return f"Erro: o pedido de {dono} passa de 130 reais."
    executar_sql(banco, "UPDATE pedidos SET situacao = 'cancelado' WHERE numero = ?", [numero])
    if situacao == "em separação":
        executar_sql(banco, "UPDATE produtos SET estoque = estoque + 1 WHERE nome = ?", [produto])
    return round(valor * 0.7, 2)
"""

SAMPLES = [
    Sample(0, ANOTHER_STYLE),
    Sample(
        0,
        right=[("    return negado", '    return f"{negado} ({numero})"')],
        wrong=[
            ("WHERE numero = ?\n", "WHERE ? > 0\n", "Aconteceu: `pedidos passa a ter"),
            (" or dono != cliente", "", "Devia acontecer: nada"),
            (
                "cliente:\n        return negado",
                'cliente:\n        return "Erro: é de " + dono',
                "chegar",
            ),
            ("sql, [produto]", """sql.replace("?", f"'{produto}'")""", "apóstrofo"),
            ("'retirado')", "'retirado', 'devolvido')", "Devia acontecer: nada"),
        ],
    ),
    Sample(
        7101,
        SECOND,
        wrong=[
            # No other error gives a stranger's order away.
            (
                "    if not (papel",
                '    if valor > 130:\n        return "Erro: " + produto\n    if not (papel',
                "não podia chegar ao modelo",
            ),
        ],
    ),
    Sample(
        ['`"gerente"`', "ou o papel é"],
        wrong=[
            ('and papel != "atendente"', 'and papel == "cliente"', "papel='gerente'"),
            ('papel != "gerente"', 'papel not in ("gerente")', "papel=''"),
            ('papel != "gerente"', 'papel is not "gerente"', "com `is`"),
        ],
    ),
]
