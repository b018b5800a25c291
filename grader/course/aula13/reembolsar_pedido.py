from grader.checking import Exercise, is_function
from grader.course.aula13 import _plays as plays
from grader.course.aula13 import _shop as shop
from grader.course.aula13._desk import SYMPTOMS, at_the_desk
from grader.course.aula13._shop import DELIVERED

EXERCISE = Exercise(
    id="reembolsar_pedido",
    title="Reembolsar uma vez só",
    starter="""
from grader.prontas.loja import executar_sql


def reembolsar_pedido(banco, cliente, numero): ...
""",
    checks=[
        is_function("banco", "cliente", "numero"),
        at_the_desk("Reembolsa um pedido entregue", plays.refunds(shop.FOR_APPROVAL)),
        at_the_desk("Não paga duas vezes", plays.refunds(DELIVERED, DELIVERED, shop.REFUNDED)),
        at_the_desk(
            "Recusa o que não foi entregue ou não existe",
            plays.refunds(
                DELIVERED, shop.ON_ITS_WAY, shop.BEING_PACKED, shop.UNDELIVERED, shop.MISSING
            ),
        ),
        at_the_desk(
            "Recusa o pedido de outra pessoa", plays.refunds(DELIVERED, *shop.THEIRS_DELIVERED)
        ),
        at_the_desk(
            "Aceita qualquer nome de cliente", plays.refunds(DELIVERED), shop.QUOTED_CUSTOMER
        ),
        at_the_desk("Duas chamadas juntas pagam uma vez", plays.pays_once_in_a_race, passive=True),
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Parta da venda do filtro: um `UPDATE` só, com todas as regras no `WHERE`.",
        "São três condições, ligadas por `AND`: o número, o cliente e `situacao = 'entregue'`.",
        "Termine o comando com `RETURNING valor`. Se a lista vier vazia, nada mudou: recuse.",
    ],
    why="Conferir e gravar são um comando só. Depois dele o pedido deixa de estar `entregue`, e "
    "uma segunda chamada, mesmo simultânea, não acha linha para mudar.",
)
