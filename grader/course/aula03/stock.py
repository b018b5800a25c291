from contextlib import suppress
from dataclasses import replace
from typing import Any

from grader.checking import (
    Advice,
    Case,
    Check,
    Crash,
    Exercise,
    Mistake,
    criterion,
    is_tool,
    matches,
    returns,
    show,
    use,
)
from grader.course.aula03.descriptions import enough_words, reviewed, told_about
from grader.course.aula03.results import as_text, error_text
from grader.prontas.dados_locais import ACOES, cotacoes

# The answer holds `ACOES` itself and may change it, so the checks read a copy.
_QUOTES = cotacoes()


def _on_whole_table(check: Check) -> Check:
    def run(tool: Any) -> Advice:
        ACOES.update(cotacoes())
        try:
            return check.run(tool)
        finally:
            ACOES.update(cotacoes())

    return replace(check, run=run)


@criterion("Não altera `ACOES`")
def _keeps_the_table(tool: Any) -> None:
    for ticker, row in _QUOTES.items():
        with suppress(Crash):  # The next criterion explains a crash.
            use(tool, {"ticker": ticker})
        if ACOES.get(ticker) != row:
            raise Mistake(
                f"Com `ticker='{ticker}'`, a ferramenta alterou `ACOES`, e a próxima consulta "
                "acharia a tabela estragada. Já desfiz a mudança.",
                "`ACOES[ticker]` é a própria linha da tabela. Só leia, e monte um dicionário novo.",
            )


def _quote(ticker: str, price: float) -> Case:
    slips = [
        ({"price": price * 100}, "`ACOES` guarda centavos. Para chegar a reais, divida por 100."),
        ({"price": int(price)}, "Os centavos contam: divida com `/`, sem arredondar."),
    ]
    expected = {"ticker": ticker, "price": price, "currency": "BRL"}
    return Case({"ticker": ticker}, expected, slips=slips)


@criterion("Aceita o código em minúsculas")
def _ignores_case(tool: Any) -> None:
    next_step = "Aceite qualquer texto e passe-o para maiúsculas, com `upper()`, logo no começo."
    for typed in ("caju4", "Umbu3"):
        received = use(tool, {"ticker": typed}, next_step)
        price = _QUOTES[typed.upper()]["centavos"] / 100
        if not matches(received, {"ticker": typed.upper(), "price": price}):
            raise Mistake(
                f"Com `ticker='{typed}'`, esperava a cotação de `{typed.upper()}` "
                f"e recebi {show(received)}.",
                next_step,
            )


@criterion("Deixa o registro interno de fora")
def _leaves_out_the_record(tool: Any) -> None:
    for ticker, row in _QUOTES.items():
        if str(row["registro_interno"]) in as_text(use(tool, {"ticker": ticker})):
            raise Mistake(
                f"Com `ticker='{ticker}'`, o resultado leva {show(row['registro_interno'])}.",
                "O modelo lê tudo o que você devolve. Monte um dicionário novo, sem esse campo.",
            )


@criterion("Para um código desconhecido, diz quais existem")
def _lists_the_tickers(tool: Any) -> Advice:
    next_step = "Devolva uma frase de erro com os códigos que existem: `', '.join(ACOES)`."
    said, advice = error_text(tool, {"ticker": "XPTO9"}, next_step)
    if not all(ticker in said.upper() for ticker in _QUOTES):
        raise Mistake(
            f"Com `ticker='XPTO9'`, recebi {show(said)}, que não lista os códigos.", next_step
        )
    if any(str(row["registro_interno"]) in said for row in _QUOTES.values()):
        raise Mistake("Com `ticker='XPTO9'`, o erro leva junto o registro interno.", next_step)
    return advice


@criterion("A descrição dá um código de exemplo")
def _gives_an_example(tool: Any) -> None:
    said = told_about(tool, "ticker").upper()
    if not any(ticker in said for ticker in _QUOTES):
        raise Mistake(
            "Não achei na descrição um código de exemplo que exista em `ACOES`.",
            "Sem ver um, como `ACAI3`, o modelo pode mandar o nome da empresa.",
        )


_BEHAVIOUR = [
    _keeps_the_table,
    returns(
        "Devolve o código, o preço em reais e a moeda",
        _quote("ACAI3", 18.25),
        _quote("CAJU4", 4.07),
        _quote("UMBU3", 132.9),
        advice='O preço sai de `ACOES[ticker]["centavos"]`, e a moeda é sempre `"BRL"`.',
    ),
    _ignores_case,
    _leaves_out_the_record,
    _lists_the_tickers,
]

get_stock_price = Exercise(
    id="get_stock_price",
    title="Devolver uma cotação que se explica",
    starter="""
from langchain_core.tools import tool

from grader.prontas.dados_locais import ACOES


def get_stock_price():
    # Faltam o decorador, o parâmetro com seu tipo, a docstring e a consulta.
    ...
""",
    checks=[
        *is_tool("get_stock_price", ticker=str),
        *map(_on_whole_table, _BEHAVIOUR),
        enough_words,
        _gives_an_example,
        reviewed,
    ],
    examples=[18.25],
    hints=[
        "Comece como `get_weather`: `@tool`, o tipo, a docstring e um `if` para o erro.",
        "Faça `ticker = ticker.upper()` antes de procurar em `ACOES`.",
        'O preço em reais é `ACOES[ticker]["centavos"] / 100`. Devolva um dicionário novo.',
    ],
    why="Um `1825` solto viraria R$ 1.825,00 na resposta. Com o preço em reais, a moeda ao lado e "
    "nada sobrando, o modelo só precisa repetir o que leu.",
)
