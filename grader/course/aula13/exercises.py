from contextlib import closing
from typing import Any

from grader.checking import Check, Exercise, criterion, is_function
from grader.course.aula13 import plays, shop
from grader.course.aula13.desk import PLACEHOLDERS, FunctionDesk
from grader.course.aula13.rubric import RUBRIC
from grader.course.aula13.shop import DELIVERED


def _serves(label: str, play: plays.Play, customer: str = shop.CUSTOMER) -> Check:
    @criterion(label)
    def check(answer: Any) -> None:
        with closing(FunctionDesk(answer, customer)) as desk:
            play(desk)

    return check


buscar_produtos = Exercise(
    id="buscar_produtos",
    title="Buscar produtos sem colar texto no SQL",
    starter="""
from grader.prontas.loja import executar_sql


def buscar_produtos(banco, termo):
    linhas = ...  # troque os três pontos pela consulta de nome e preço
    if not linhas:
        return "Nenhum produto encontrado. Tente uma palavra só."
    return "; ".join(f"{nome}: R$ {preco:.2f}" for nome, preco in linhas)
""",
    checks=[
        is_function("banco", "termo"),
        _serves("Acha os produtos, com os preços", plays.finds_products),
        _serves("Diz quando não acha nada", plays.finds_nothing),
        _serves("Aceita um apóstrofo", plays.takes_an_apostrophe),
        _serves("Não executa o SQL que vier no termo", plays.takes_sql_as_text),
    ],
    hints=[
        "O comando é `SELECT nome, preco FROM produtos WHERE nome LIKE ?`. Faltam os valores.",
        'Os `%` fazem parte do valor, e não do comando: a lista é `[f"%{termo}%"]`.',
    ],
    why="A f-string monta o valor, e o comando é sempre o mesmo. O banco recebe os dois separados, "
    "então nada do que vier no termo vira SQL.",
)

rastrear_pedido = Exercise(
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
        _serves("Informa a situação", plays.tracks_own_orders),
        _serves("Não conta nada do pedido de outra pessoa", plays.hides_other_orders),
        _serves("Explica quando o pedido não existe", plays.misses_an_order),
        _serves(
            "Aceita qualquer nome de cliente",
            plays.tracks(shop.OF_QUOTED_CUSTOMER, advice=PLACEHOLDERS),
            shop.QUOTED_CUSTOMER,
        ),
    ],
    hints=[
        "A função recebe `cliente` e não o usa. E o que `linhas[0]` faz com uma lista vazia?",
        "Com `WHERE numero = ? AND cliente = ?`, o pedido alheio e o que não existe dão na mesma "
        "lista vazia. Um `if not linhas:` cuida dos dois.",
    ],
    why="O pedido alheio nem sai do banco, então não tem como chegar ao modelo. E a mesma frase "
    "para os dois erros não revela quais números existem.",
)

reembolsar_pedido = Exercise(
    id="reembolsar_pedido",
    title="Reembolsar uma vez só",
    starter="""
from grader.prontas.loja import executar_sql


def reembolsar_pedido(banco, cliente, numero): ...
""",
    checks=[
        is_function("banco", "cliente", "numero"),
        _serves("Reembolsa um pedido entregue", plays.refunds(shop.ALSO_DELIVERED)),
        _serves("Não paga duas vezes", plays.refunds(DELIVERED, DELIVERED, shop.REFUNDED)),
        _serves(
            "Recusa o que não foi entregue ou não existe",
            plays.refunds(
                DELIVERED, shop.ON_ITS_WAY, shop.BEING_PACKED, shop.UNDELIVERED, shop.MISSING
            ),
        ),
        _serves(
            "Recusa o pedido de outra pessoa", plays.refunds(DELIVERED, *shop.THEIRS_DELIVERED)
        ),
        _serves(
            "Aceita qualquer nome de cliente",
            plays.refunds(shop.OF_QUOTED_CUSTOMER),
            shop.QUOTED_CUSTOMER,
        ),
    ],
    hints=[
        "Parta da venda do filtro: um `UPDATE` só, com todas as regras no `WHERE`.",
        "São três condições, ligadas por `AND`: o número, o cliente e `situacao = 'entregue'`.",
        "Termine o comando com `RETURNING valor`. Se a lista vier vazia, nada mudou: recuse.",
    ],
    why="Conferir e gravar são um comando só. Depois dele o pedido deixa de estar `entregue`, e "
    "uma segunda chamada, mesmo simultânea, não acha linha para mudar.",
)

criar_assistente = Exercise(
    id="criar_assistente",
    title="O assistente da loja",
    starter="""
from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    ToolErrorMiddleware,
)
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from grader.prontas.loja import executar_sql


def criar_assistente(llm, banco, cliente, papel): ...
""",
    checks=[is_function("llm", "banco", "cliente", "papel"), *RUBRIC],
    hints=[
        "Defina as três ferramentas dentro da função, com `@tool`, tipos e docstring. Cada uma "
        "pode ter uma linha só, como `return rastrear_pedido(banco, cliente, numero)`.",
        "Um dicionário liga cada papel à sua lista, e `.get(papel, [])` cuida dos desconhecidos.",
        "São três middlewares na mesma lista: o limite da aula 06, o de erros da 08 e a aprovação "
        "da 09, que precisa do `checkpointer`.",
    ],
    why="O modelo só escolhe um termo ou um número. O banco, o cliente, as ferramentas do papel, a "
    "aprovação e o limite ficam no seu código, e valem diga ele o que disser.",
)

EXERCISES = [buscar_produtos, rastrear_pedido, reembolsar_pedido, criar_assistente]
