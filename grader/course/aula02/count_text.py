import re
from collections.abc import Callable

from grader.checking import Case, Exercise, Slip, is_tool, returns


def _text(text: str, **counts: int) -> Case:
    return Case({"text": text}, counts)


def _counting(key: str, pieces: Callable[[str], list[str]], cause: str) -> Slip:
    return Slip(lambda text: {key: len(pieces(text))}, cause)


def _written(pieces: list[str]) -> list[str]:
    return [piece for piece in pieces if piece.strip()]


_WORD_SLIPS = [
    _counting(
        "words",
        lambda text: text.split(" "),
        "Cada espaço está valendo um corte, e dois seguidos deixam uma palavra vazia no meio. "
        "`split()`, sem argumento, corta em qualquer espaço em branco e não deixa sobras.",
    ),
    _counting(
        "words",
        lambda text: _written(text.split(" ")),
        "Só o espaço comum está separando palavras. Tabulação e quebra de linha também separam.",
    ),
]
_SENTENCE_SLIPS = [
    _counting(
        "sentences",
        lambda text: text.split("."),
        "São dois defeitos: só o ponto fecha frases, e os trechos em branco estão contando.",
    ),
    _counting(
        "sentences",
        lambda text: _written(text.split(".")),
        "Só o ponto está fechando frases. Uma frase também termina em `!` ou `?`.",
    ),
    _counting(
        "sentences",
        lambda text: re.split("[.!?]", text),
        "Os cortes estão certos, mas os trechos em branco que eles deixam estão contando.",
    ),
    _counting(
        "sentences",
        lambda text: [piece for piece in re.split("[.!?]", text) if piece],
        "Um trecho só de espaços está contando como frase.",
    ),
    _counting(
        "sentences",
        lambda text: re.findall("[.!?]", text),
        "O total está dando o número de sinais. Uma frase pode terminar com vários, ou com nenhum.",
    ),
]


EXERCISE = Exercise(
    id="count_text",
    title="Contar palavras, caracteres e frases",
    starter='''
import re

from langchain_core.tools import tool


@tool
def count_text(text: str) -> dict:
    """Conta as palavras, os caracteres e as frases de um texto."""
    trechos = text.split(".")
    return {
        "words": len(text.split(" ")),
        "characters": len(text),
        "sentences": len(trechos),
    }
''',
    checks=[
        *is_tool("count_text", text=str),
        returns(
            "Conta as palavras",
            _text("Olá mundo. Como vai?", words=4),
            _text("pão  de   queijo", words=3),
            _text(" arroz\nfeijão\tfarofa ", words=3),
            _text("R$\u00a020 no Pix", words=4),
            _text("O guarda-chuva d'água é de 2 reais - é barato", words=10),
            slips=_WORD_SLIPS,
        ),
        returns(
            "Conta os caracteres",
            _text("Olá mundo. Como vai?", characters=20),
            _text("  ação,  já!\n", characters=13),
            _text(" \t ", characters=3),
            passive=True,
        ),
        returns(
            "Conta as frases",
            _text("Fui. Voltei.", sentences=2),
            _text("Oi! Tudo bem? Tudo.", sentences=3),
            _text("Bom dia. Sem ponto final", sentences=2),
            _text("só isto", sentences=1),
            _text("Sério?! Não sei... Ah!!!", sentences=3),
            _text("Acabou. \n", sentences=1),
            _text("Vem!Já vou.ok", sentences=3),
            _text("Oi, Ana; veja:\nsim | não.", sentences=1),
            _text("Não. Não. É!", sentences=3),
            _text("Quanto? 20", sentences=2),
            slips=_SENTENCE_SLIPS,
        ),
        returns(
            "Dá zeros para o texto vazio",
            _text("", words=0, characters=0, sentences=0),
            _text("   ", words=0, sentences=0),
            passive=True,
        ),
    ],
    examples=["Olá mundo. Como vai?"],
    hints=[
        'Compare `"a  b".split(" ")` com `"a  b".split()` numa célula nova.',
        '`re.split(r"[.!?]", text)` corta o texto em qualquer um dos três sinais. Outro caminho é '
        "trocar `!` e `?` por ponto, com `replace`, antes de cortar.",
        "Sobram trechos vazios ou só de espaços. Conte apenas aqueles em que `trecho.strip()` "
        "não é vazio.",
    ],
    why="`split()` sem argumento ignora espaços repetidos. Nas frases, cortar em todo sinal deixa "
    "trechos em branco, e descartá-los resolve de uma vez o `...`, o ponto final e o texto vazio.",
)
