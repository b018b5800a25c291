"""The learner's search on a building's rules, in an index made as the lesson makes its own."""

import sqlite3
from typing import Any

from grader.checking import (
    Check,
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    is_function,
    listed,
    show,
    show_arguments,
    wrong_kind,
)
from grader.course.aula14._index import indexed

# For "piscina sauna", BM25's order is neither this one, nor the alphabet's, nor their reverse.
_RULES = {
    "Festas": "O salão de festas fica atrás da piscina e deve ser reservado com o síndico.",
    "Sauna": "A sauna fecha cedo.",
    "Lazer": "A piscina e a sauna abrem às 8h.",
    "Piscina": "É proibido levar vidro à piscina.",
    "Correio": "A portaria avisa por e-mail que chegou encomenda.",
    "Limpeza": "A caixa d'água é lavada em março.",
    "Garagem": "Cada apartamento tem uma vaga de carro.",
    "Obras": "Furadeira, só de segunda a sexta.",
    "Animais": "O cão anda de coleira no elevador.",
    "Lixo": "A coleta passa às 19h, em dia par.",
}
_RANKING = ["Lazer", "Sauna", "Piscina", "Festas"]
_POOL = ["Lazer", "Piscina", "Festas"]
_ONE_WORD, _MORE_WORDS = "levar", "posso levar cachorro"
# True because the one word is asked first.
_ALL_REQUIRED = (
    f"Sozinha, a palavra `{_ONE_WORD}` acha esse trecho. No FTS5, para uma das palavras bastar, "
    "é preciso um `OR`, em maiúsculas, entre elas."
)


def _sources(answer: Any, question: str, k: int, context: str) -> list[str]:
    with indexed(_RULES.items()) as index, during(context):
        received = call(answer, index, question, k)
    if not isinstance(received, list | tuple):
        shown = "um cursor" if isinstance(received, sqlite3.Cursor) else show(received)
        raise Mistake(f"{context}, esperava uma lista e recebi {shown}.", wrong_kind(received, []))
    for row in received:
        if not isinstance(row, list | tuple | sqlite3.Row) or tuple(row) not in [*_RULES.items()]:
            raise Mistake(
                f"{context}, esperava pares `(fonte, texto)`, como estão no `indice` do parâmetro, "
                f"e a lista traz {show(row)}."
            )
    return [row[0] for row in received]


def _finds(label: str, *cases: tuple[str, list[str]], passive: bool = False) -> Check:
    """Each question gets these sources, in any order."""

    @criterion(label, passive=passive)
    def check(answer: Any) -> None:
        for question, wanted in cases:
            context = show_arguments({"pergunta": question, "k": 5})
            found = _sources(answer, question, 5, context)
            if missing := [_RULES[each] for each in wanted if each not in found]:
                got = f"Vieram as fontes {show(found)}" if found else "A lista veio vazia"
                cause = _ALL_REQUIRED if question == _MORE_WORDS else ""
                raise Mistake(f"{context}, faltou o trecho {show(missing[0])}. {got}.", cause)
            if extra := [_RULES[each] for each in found if each not in wanted]:
                raise Mistake(
                    f"{context}, veio o trecho {show(extra[0])}, que não tem nenhuma palavra da "
                    "pergunta, fora as `VAZIAS`."
                )
            if len(found) > len(wanted):
                raise Mistake(f"{context}, há trecho repetido. Vieram as fontes {show(found)}.")

    return check


@criterion("Devolve os `k` melhores, na ordem do BM25")
def _ranks(answer: Any) -> None:
    for k in (4, 2):
        context = show_arguments({"pergunta": "piscina sauna", "k": k})
        if (found := _sources(answer, "piscina sauna", k, context)) == _RANKING[:k]:
            continue
        cause = ""
        if found == _RANKING[::-1]:
            cause = "Do pior para o melhor: no FTS5, o melhor trecho tem o menor `bm25`."
        elif found == [each for each in _RULES if each in _RANKING][:k]:
            cause = "Essa é a ordem em que os trechos foram gravados."
        raise Mistake(
            f"{context}, esperava as fontes {listed(_RANKING[:k])}, nessa ordem, e recebi "
            f"{show(found)}.",
            cause,
        )


EXERCISE = Exercise(
    id="buscar_trechos",
    title="Buscar com a pergunta como ela veio",
    starter="""
import re

VAZIAS = "a as o os um uma de da do em na no com para por e é ou que qual se meu tem".split()


def buscar_trechos(indice, pergunta, k):
    palavras = [p for p in pergunta.lower().split() if p not in VAZIAS]
    consulta = " ".join(palavras)
    sql = "SELECT fonte, texto FROM trechos WHERE trechos MATCH ? LIMIT ?"
    return indice.execute(sql, [consulta, k]).fetchall()
""",
    checks=[
        is_function("indice", "pergunta", "k"),
        _finds(
            "Basta uma palavra em comum, fora as `VAZIAS`",
            (_ONE_WORD, ["Piscina"]),
            (_MORE_WORDS, ["Piscina"]),
            ("O salão tem elevador", ["Festas", "Animais"]),
            ("CAO ou sindico", ["Animais", "Festas"]),
            ("quem vem 19h", ["Lixo"]),
            ("8h", ["Lazer"]),
            ("par ou ímpar", ["Lixo"]),
            ("março cão", ["Limpeza", "Animais"]),
        ),
        _ranks,
        _finds(
            "Trata a pontuação e os operadores como texto",
            ("Avisam por e-mail?", ["Correio"]),
            ("Lavam a caixa d'água?", ["Limpeza"]),
            ('Tem "vaga?', ["Garagem"]),
            ("piscina NOT vidro", _POOL),
            ("OR coleta AND", ["Lixo"]),
            ("sauna/quadra,elevador", ["Sauna", "Lazer", "Animais"]),
            ("aviso: (furadeira), ^vaga + {5%} pisc*", ["Obras", "Garagem"]),
        ),
        _finds(
            "Devolve uma lista vazia quando não há o que achar",
            ("tem quadra de tênis", []),
            ("", []),
            ("?!", []),
            ("O que é?", []),
            passive=True,
        ),
    ],
    symptoms={
        r'fts5: syntax error near ""': "A consulta chegou ao `MATCH` vazia, ou acabando num "
        "operador.",
        r'fts5: syntax error near "[^"]|unterminated string|no such column: (mail|aviso)': (
            "O FTS5 leu um pedaço da consulta como sintaxe dele, e não como texto a procurar."
        ),
        r"closed database": "A conexão foi fechada antes da hora.",
    },
    hints=[
        "Vá por partes, seguindo o cartão: como as palavras são separadas, o que vai entre elas, "
        "a ordem do resultado e o caso em que não sobra palavra nenhuma.",
        '`re.findall(r"\\w+", pergunta.lower())` dá só as palavras, sem pontuação. Ponha cada uma '
        'entre aspas, com `f\'"{p}"\'`, e junte-as com `" OR "`.',
        "`ORDER BY bm25(trechos)` vem antes do `LIMIT`. E, se `palavras` ficou vazia, devolva `[]` "
        "sem consultar o banco.",
    ],
    why="Da pergunta só sobram palavras, cada uma entre aspas, e o único operador é o `OR` que "
    "você escreveu. Ele deixa entrar muito trecho fraco, e é o `ORDER BY`, antes do `LIMIT`, que "
    "fica com os bons.",
)
