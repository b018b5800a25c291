from grader.checking import Exercise, is_function
from grader.course.aula13 import _plays as plays
from grader.course.aula13 import _shop as shop
from grader.course.aula13._desk import SYMPTOMS, at_the_desk

EXERCISE = Exercise(
    id="rastrear_pedido",
    title="Rastrear só os pedidos do cliente",
    starter="""
from grader.prontas.loja import executar_sql


def rastrear_pedido(banco, cliente, numero):
    linhas = executar_sql(banco, "SELECT situacao FROM pedidos WHERE numero = ?", [numero])
    return f"Situação do pedido {numero}: {linhas[0][0]}."
""",
    checks=[
        is_function("banco", "cliente", "numero"),
        at_the_desk("Informa a situação", plays.tracks_own_orders, passive=True),
        at_the_desk(
            "Não conta nada do pedido de outra pessoa", plays.does_not_track(*shop.THEIRS_LOST)
        ),
        at_the_desk("Explica quando o pedido não existe", plays.does_not_track(shop.MISSING)),
        at_the_desk(
            "Aceita qualquer nome de cliente",
            plays.tracks(shop.DELIVERED),
            shop.QUOTED_CUSTOMER,
            passive=True,
        ),
    ],
    symptoms=SYMPTOMS,
    hints=[
        "A função recebe `cliente` e não o usa. E o que `linhas[0]` faz com uma lista vazia?",
        "Com `WHERE numero = ? AND cliente = ?`, o pedido alheio e o que não existe dão na mesma "
        "lista vazia. Um `if not linhas:` cuida dos dois.",
    ],
    why="O pedido alheio nem sai do banco, então não tem como chegar ao modelo. E a mesma frase "
    "para os dois erros não revela quais números existem.",
)
