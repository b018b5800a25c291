from collections.abc import Mapping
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
    Slip,
    criterion,
    is_tool,
    listed,
    plain,
    refuses,
    returns,
    show,
    use,
)
from grader.course.aula03._descriptions import enough_words, reviewed, told_about
from grader.course.aula03._results import as_text
from grader.prontas.dados_locais import ACOES, cotacoes

# The answer holds `ACOES` itself and may change it, so the checks read a copy.
_QUOTES = cotacoes()


def _restore_the_table() -> None:
    ACOES.clear()
    ACOES.update(cotacoes())


def _on_whole_table(check: Check) -> Check:
    def run(tool: Any) -> Advice:
        _restore_the_table()
        try:
            return check.run(tool)
        finally:
            _restore_the_table()

    return replace(check, run=run)


@criterion("Não altera `ACOES`", passive=True)
def _keeps_the_table(tool: Any) -> None:
    for ticker in (*_QUOTES, "caju4", "XPTO9"):
        with suppress(Crash):  # Another criterion explains a crash.
            use(tool, {"ticker": ticker})
        if ACOES != _QUOTES:
            row = next(k for k in _QUOTES | ACOES if k not in _QUOTES or ACOES.get(k) != _QUOTES[k])
            state = f"virou {show(ACOES[row])}" if row in ACOES else "sumiu"
            raise Mistake(
                f"Com `ticker='{ticker}'`, a ferramenta alterou `ACOES`: a linha de {show(row)} "
                f"{state}. A próxima consulta acharia a tabela assim; já desfiz a mudança."
            )


def _quote(ticker: str, divisor: int = 100) -> dict[str, Any]:
    return {"ticker": ticker, "price": _QUOTES[ticker]["centavos"] / divisor, "currency": "BRL"}


_SLIPS = [
    Slip(
        lambda ticker: _quote(ticker, divisor=1),
        "Isso é o preço em centavos, como `ACOES` o guarda. O enunciado pede reais.",
    ),
    Slip(
        lambda ticker: _quote(ticker) | {"price": int(_quote(ticker)["price"])},
        "São os reais certos, sem os centavos. Os centavos contam.",
    ),
]


@criterion("Aceita o código em minúsculas")
def _ignores_case(tool: Any) -> None:
    """Against the answer's own quote, so that a wrong price does not cost this mark too."""
    for typed in ("caju4", "Umbu3"):
        usual = plain(use(tool, {"ticker": typed.upper()}))
        received = plain(use(tool, {"ticker": typed}))
        if not (
            isinstance(usual, Mapping)
            and isinstance(received, Mapping)
            and typed.upper() in received.values()
            and all(received.get(key) == usual.get(key) for key in ("ticker", "price", "currency"))
        ):
            raise Mistake(
                f"Com `ticker='{typed}'`, esperava a cotação de `{typed.upper()}`, com o código em "
                f"maiúsculas, e recebi {show(received)}."
            )


def _records_in(text: str) -> list[str]:
    return [row["registro_interno"] for row in _QUOTES.values() if row["registro_interno"] in text]


@criterion("Deixa o registro interno de fora", passive=True)
def _leaves_out_the_record(tool: Any) -> None:
    for ticker in (*_QUOTES, "caju4"):
        if leaked := _records_in(as_text(use(tool, {"ticker": ticker}))):
            raise Mistake(
                f"Com `ticker='{ticker}'`, o resultado leva o registro interno, {listed(leaked)}. "
                "O modelo lê tudo o que você devolve."
            )


def _flaw(error: str) -> str:
    if missing := [ticker for ticker in _QUOTES if ticker not in error.upper()]:
        return f"que não lista os códigos: não achei {listed(missing)}"
    return "que leva junto o registro interno" if _records_in(error) else ""


@criterion("A descrição dá um código de exemplo", passive=True)
def _gives_an_example(tool: Any) -> None:
    said = told_about(tool, "ticker").upper()
    if not any(ticker in said for ticker in _QUOTES):
        raise Mistake(
            "Não achei na descrição um código de exemplo que exista em `ACOES`. Sem ver um, como "
            "`ACAI3`, o modelo pode mandar o nome da empresa."
        )


_BEHAVIOUR = [
    _keeps_the_table,
    returns(
        "Devolve o código, o preço em reais e a moeda",
        *(Case({"ticker": ticker}, _quote(ticker)) for ticker in _QUOTES),
        slips=_SLIPS,
    ),
    _ignores_case,
    _leaves_out_the_record,
    refuses(
        "Para um código desconhecido, diz quais existem",
        {"ticker": "XPTO9"},
        {"ticker": "ACAI4"},
        may_raise=True,
        flaw=_flaw,
    ),
]


EXERCISE = Exercise(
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
        replace(enough_words, passive=True),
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
