from grader.checking import Case, Exercise, is_tool, returns


def _text(text: str, advice: str = "", **counts: int) -> Case:
    return Case({"text": text}, counts, advice)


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
            advice="Palavra é o que fica entre espaços em branco, de qualquer tipo e quantidade. "
            "`split()`, sem argumento, separa assim.",
        ),
        returns(
            "Conta os caracteres",
            _text("Olá mundo. Como vai?", characters=20),
            _text("  ação,  já!\n", characters=13),
            _text(" \t ", characters=3),
            advice="Conte todos: espaços, pontuação e quebras de linha, também os das pontas.",
        ),
        returns(
            "Conta as frases",
            _text(
                "Fui. Voltei.", "O trecho vazio depois do último ponto não é frase.", sentences=2
            ),
            _text("Oi! Tudo bem? Tudo.", "Uma frase também termina em `!` ou `?`.", sentences=3),
            _text("Bom dia. Sem ponto final", "O fim do texto também fecha a frase.", sentences=2),
            _text("só isto", "O fim do texto também fecha a frase.", sentences=1),
            _text("Sério?! Não sei... Ah!!!", "Sinais seguidos fecham uma frase só.", sentences=3),
            _text("Acabou. \n", "Um trecho só de espaços não é frase.", sentences=1),
            _text("Vem!Já vou.ok", "A frase acaba no sinal, mesmo sem espaço depois.", sentences=3),
            _text("Oi, Ana; veja:\nchegou.", "Só `.`, `!` e `?` fecham uma frase.", sentences=1),
            _text("Não. Não. É!", "Frases curtas ou repetidas também contam.", sentences=3),
        ),
        returns(
            "Dá zeros para o texto vazio",
            _text("", words=0, characters=0, sentences=0),
            _text("   ", words=0, sentences=0),
            advice="Onde não há nada escrito, não há palavra nem frase.",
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
