"""A search on FTS5: which words count, a second attempt, a cut, and the shape of the result."""

from typing import NamedTuple

from grader.course.aula14._index import indexed
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._passages import Passages
from grader.course.familias._source import Code, code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._stubs import acts
from grader.course.familias._wording import Rule, statement
from grader.text import without_accents


class _Place(NamedTuple):
    function: str
    whose: str
    nouns: tuple[str, str, str]


_PLACES = [
    _Place("buscar_na_clinica", "de uma clínica", ("exame", "encaminhamento", "laboratório")),
    _Place("buscar_na_biblioteca", "de uma biblioteca", ("empréstimo", "crachá", "auditório")),
    _Place("buscar_na_autoescola", "de uma autoescola", ("simulado", "protocolo", "pátio")),
    _Place("buscar_na_academia", "de uma academia", ("treino", "atestado", "vestiário")),
    _Place("buscar_no_cartorio", "de um cartório", ("registro", "comprovante", "balcão")),
]
_WORDS = [
    Rule("Descarte estas: a, o, e, de, do, por.", 'p not in "a o e de do por".split()'),
    Rule("Descarte as que têm menos de 4 caracteres.", "len(p) >= 4"),
    Rule(
        "Descarte as que têm menos de 3 caracteres e as que são só algarismos.",
        "len(p) >= 3 and not p.isdigit()",
    ),
]
_ATTEMPTS = [
    Rule(
        "Procure os trechos que têm todas as palavras. Se não houver nenhum, procure os que têm "
        "pelo menos uma.",
        '[" AND ".join(termos), " OR ".join(termos)]',
    ),
    Rule(
        "Procure os trechos que têm todas as palavras. Se não houver nenhum, procure só pela "
        "última das que sobraram.",
        '[" AND ".join(termos), termos[-1]]',
    ),
    Rule(
        "Procure os trechos que têm pelo menos uma das palavras. Se não houver nenhum, repita a "
        'busca tomando cada uma como começo de palavra: no FTS5, `"dom"*` acha "domingos".',
        '[" OR ".join(termos), " OR ".join(f"{t}*" for t in termos)]',
    ),
]
_BY_SIZE = Rule(
    "Vá pegando os trechos, e pare antes do primeiro que faria a soma dos tamanhos dos textos "
    "passar de `limite` caracteres.",
    "if sum(len(t) for f, t in escolhidos) + len(texto) > limite:\n        break\n"
    "    escolhidos.append((fonte, texto))",
)
_CUTS = [
    _BY_SIZE,
    Rule(
        "Guarde só o melhor trecho de cada fonte. Desses, fique com os `limite` primeiros.",
        "if len(escolhidos) < limite and fonte not in dict(escolhidos):\n"
        "        escolhidos.append((fonte, texto))",
    ),
    Rule(
        "Descarte os trechos de `antigo.pdf`, que não valem mais. Dos outros, fique com os "
        "`limite` primeiros.",
        'if len(escolhidos) < limite and fonte != "antigo.pdf":\n'
        "        escolhidos.append((fonte, texto))",
    ),
]
_SHAPES = [
    Rule("uma lista com a fonte de cada trecho escolhido", "[f for f, t in escolhidos]"),
    Rule(
        "uma lista de textos no formato `fonte: texto`, um por trecho escolhido",
        '[f"{f}: {t}" for f, t in escolhidos]',
    ),
    Rule(
        "um texto com uma linha `[fonte] texto` por trecho escolhido, sem quebra de linha no fim",
        '"\\n".join(f"[{f}] {t}" for f, t in escolhidos)',
    ),
]
_SQL = "SELECT fonte, texto FROM trechos WHERE trechos MATCH ? ORDER BY bm25(trechos)"


def _write(draw: Draw) -> Variant:
    place, words, attempts = draw.pick(_PLACES), draw.pick(_WORDS), draw.pick(_ATTEMPTS)
    cut, shape, nothing = draw.pick(_CUTS), draw.pick(_SHAPES), draw.pick(['"Não achei"', "None"])
    service, paper, room = place.nouns
    rows = Passages(*place.nouns).rows
    draft = StubDraft(
        place.function,
        ["indice", "pergunta", "limite"],
        [
            'palavras = re.findall(r"\\w+", pergunta.lower())',
            f"termos = [f'\"{{p}}\"' for p in palavras if {words.source}]",
            f"if not termos:\n    return {nothing}",
            f'sql = "{_SQL}"',
            f"for consulta in {attempts.source}:",
            "    achados = indice.execute(sql, [consulta]).fetchall()",
            "    if achados:\n        break",
            "escolhidos = []",
            f"for fonte, texto in achados:\n    {cut.source}",
            f"if not escolhidos:\n    return {nothing}",
            f"return {shape.source}",
        ],
        imports="import re",
    )

    stems = draw.sample(["confirm", "apresen", "intransf", "feria"], 2)
    absentees = draw.sample(["xadrez", "piscina", "goiabada", "sanfona"], 2)

    def criteria() -> list[Code]:
        ample = draw.between(400, 900) if cut is _BY_SIZE else draw.between(6, 30)
        best, second = len(rows[2][1]), len(rows[3][1])
        tight = [second, best + second, best + second - 1] if cut is _BY_SIZE else [1, 2, 3]
        stem, absent = stems.pop(), absentees.pop()

        def asking(*questions: str) -> list[tuple[str, int]]:
            return [(each, ample) for each in questions]

        asked = {
            "Acha os trechos, na ordem do BM25": asking(
                service, paper.upper(), without_accents(room)
            ),
            "Descarta as palavras que a regra manda": asking(
                f"{room} POR", "a o e de do por", "Pix", "taxa", "120", "na"
            ),
            "Faz a segunda busca só quando a primeira volta vazia": asking(
                f"{service} {paper}",
                f"{room} {absent} {paper}",
                f"{paper} {room}",
                stem,
                f"{stem} {room}",
            ),
            "Escolhe os trechos pela regra do `limite`": [
                *((service, each) for each in tight),
                *asking(service, "remarque", f"remarque {service}", f"remarque {stem}"),
            ],
            "Trata a pontuação e os operadores como texto": asking(
                f'"{room}?', f"{service} NOT {paper}", "e-mail", f"{stem}* AND ({room}:"
            ),
            "Avisa quando não há o que devolver": asking("", "?!", absent),
        }
        stub, last = code(Passages, *place.nouns), [*asked][-1]
        with indexed(rows) as index:
            return [
                code(
                    acts,
                    label,
                    *(
                        (
                            {"indice": stub, "pergunta": question, "limite": limit},
                            [],
                            draft.function(index, question, limit),
                        )
                        for question, limit in cases
                    ),
                    passive=label == last,
                )
                for label, cases in asked.items()
            ]

    return draft.variant(
        "Buscar nos documentos",
        statement(
            f"O assistente {place.whose} responde com base em documentos. Escreva a busca dele. "
            "`indice` é uma conexão do `sqlite3` com a tabela FTS5 `trechos(fonte, texto)`, que "
            "ignora acentos, como a da aula 14. A do corretor tem estas linhas:",
            "\n".join(["| fonte | texto |", "|---|---|", *(f"| `{s}` | {t} |" for s, t in rows)]),
            "São três passos:",
            "1. Separe as palavras da pergunta, que são as sequências de letras ou algarismos, sem "
            f"distinguir maiúsculas. {words.words}\n2. {attempts.words}\n"
            f"3. Ordene o que achou pelo BM25, do melhor para o pior. {cut.words}",
            subject=f"a função `{draft.signature}`",
            demands=[
                f"segue os três passos e devolve, na ordem, {shape.words}",
                "não deixa que nada na pergunta quebre a busca ou aja como comando do FTS5",
                f"devolve `{nothing}` se não sobrar palavra ou se nenhum trecho for escolhido",
            ],
        ),
        criteria,
        hints=[
            '`re.findall(r"\\w+", pergunta.lower())` dá as palavras. Filtre-as, ponha cada uma '
            "entre aspas duplas e, se não sobrar nenhuma, saia antes de consultar o banco.",
            f"O comando é `{_SQL}`. Sem `LIMIT`: o passo 3 fica mais fácil em Python.",
            f"Com as palavras já entre aspas em `termos`, as duas consultas são `{attempts.source}`"
            ". Pare na primeira que trouxer algo.",
        ],
        why="Da pergunta só chegam ao `MATCH` palavras entre aspas, e os operadores são os seus. O "
        "corte vem por último, com a lista já ordenada: um `LIMIT` antes dele poderia gastar as "
        "vagas com trechos que a regra descarta.",
    )


FAMILY = Family("14", "busca em documentos", _write)
