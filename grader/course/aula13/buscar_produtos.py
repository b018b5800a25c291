from contextlib import closing
from typing import Any

from grader.checking import Advice, Exercise, advisory, is_function
from grader.course.aula13 import _plays as plays
from grader.course.aula13 import _shop as shop
from grader.course.aula13._desk import SYMPTOMS, FunctionDesk, at_the_desk


@advisory
def _has_no_wildcards(answer: Any) -> Advice:
    """Only advice: the statement lets a search by `LIKE` stand."""
    with closing(FunctionDesk(answer, shop.CUSTOMER)) as desk:
        (told,) = desk.serve([plays.search("%")])
    if not plays.products_in(told):
        return None
    return (
        "Com `termo='%'` vem a loja inteira: no `LIKE`, `%` e `_` são curingas, mesmo dentro de um "
        "`?`. Com `instr`, eles são letras como as outras."
    )


EXERCISE = Exercise(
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
        at_the_desk("Acha os produtos, com os preços", plays.finds_products),
        at_the_desk("Diz quando não acha nada", plays.finds_nothing),
        at_the_desk("Aceita apóstrofo e aspas", plays.takes_quotes),
        at_the_desk("Não executa o SQL que vier no termo", plays.takes_sql_as_text),
        _has_no_wildcards,
    ],
    symptoms={
        **SYMPTOMS,
        r"bindings supplied.* uses 1, and there are ([4-9]|\d\d)": (
            "Cada letra do texto contou como um valor. Os valores vão numa lista, mesmo um só."
        ),
    },
    hints=[
        "Parta da consulta acima, com `instr`. Mudam a tabela, as colunas e o valor.",
        "O comando é `SELECT nome, preco FROM produtos WHERE instr(lower(nome), lower(?))`, e a "
        "lista de valores é `[termo]`.",
    ],
    why="O comando é sempre o mesmo, e o termo viaja à parte. O banco recebe os dois separados, "
    "então nada do que vier no termo vira SQL.",
)
