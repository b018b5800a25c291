from tests.answers import Table, editor

edit = editor("trechos_do_pdf")
CLEAN = '" ".join(unicodedata.normalize("NFKC", texto).split())'
trechos_do_pdf = Table(
    "trechos_do_pdf",
    right={
        "lists for pairs": edit("append((fonte, texto))", "append([fonte, texto])"),
        "a pattern": "import re\n"
        + edit(CLEAN, 're.sub(r"\\s+", " ", unicodedata.normalize("NFKC", texto)).strip()'),
        "an open file": edit("PdfReader(caminho)", "PdfReader(io.BytesIO(caminho.read_bytes()))")
        + "\nimport io",
        "continue": edit("if texto:\n    ", "if texto == '':\n            continue\n"),
    },
    wrong={
        "ligatures kept": (edit("NFKC", "NFC"), "Sobrou uma ligadura"),
        "one ligature forgotten": (
            edit(CLEAN, '" ".join(texto.replace("ﬁ", "fi").split())'),
            "Sobrou uma ligadura",
        ),
        "accents split": (edit("NFKC", "NFKD"), "separados das letras"),
        "spaces kept": (edit(CLEAN, 'unicodedata.normalize("NFKC", texto).strip()'), "quebra"),
        "empty pages kept": (edit("if texto:", "if True:"), "panela.pdf, p. 1"),
        "blank page kept": (edit("if texto:", "if pagina.extract_text():"), "panela.pdf, p. 2"),
        "renumbered": (edit("{numero}", "{len(trechos) + 1}"), "panela.pdf, p. 1"),
        "two arguments": (edit("((fonte, texto))", "(fonte, texto)"), "próprios parênteses"),
        "lowered": (edit("(fonte, texto)", "(fonte, texto.lower())"), "lave à mão"),
    },
    unforeseen={
        "swapped": (edit("(fonte, texto)", "(texto, fonte)"), "('Lave à mão.', 'rede.pdf, p. 1')"),
        "from zero": (edit(", 1)", ")"), "p. 0"),
    },
)  # fmt: skip

edit = editor("buscar_trechos")
WORDS = 're.findall(r"\\w+", pergunta.lower())'
QUOTED = "f'\"{p}\"'"
GUARD = "    if not palavras:\n        return []\n"
buscar_trechos = Table(
    "buscar_trechos",
    right={
        "rank": edit("bm25(trechos)", "rank"),
        "lower-case barewords": edit(QUOTED, "p"),
        "lowered later": edit(".lower()", "", "if p not", "if p.lower() not"),
        "cut in Python": edit(" LIMIT ?", "", ", k]).fetchall()", "]).fetchall()[:k]"),
        "rows": edit("    sql =", "    indice.row_factory = sqlite3.Row\n    sql =")
        + "\nimport sqlite3",
        "isalnum": edit(
            WORDS, '"".join(c if c.isalnum() else " " for c in pergunta.casefold()).split()'
        ),
    },
    wrong={
        "all words": (edit('" OR "', '" "'), "Sozinha, a palavra"),
        "lower-case or": (edit('" OR "', '" or "'), "em maiúsculas"),
        "stop words as one text": (edit("in VAZIAS", 'in " ".join(VAZIAS)'), "par ou ímpar"),
        "split on spaces": (edit(WORDS, "pergunta.lower().split()"), "sintaxe dele"),
        "quotes doubled only": (
            edit(WORDS, "pergunta.lower().replace('\"', '\"\"').split()"),
            "faltou o trecho",
        ),
        "operators kept": (
            edit(".lower()", "", "if p not", "if p.lower() not", QUOTED, "p"),
            "sintaxe dele",
        ),
        "ASCII only": (edit("\\w+", "[a-z0-9]+"), "faltou o trecho"),
        "letters only": (edit("\\w+", "[a-zà-ú]+"), "faltou o trecho"),
        "prefixes": (edit(QUOTED, "f'\"{p}\"*'"), "nenhuma palavra da pergunta"),
        "stop words kept": (edit(" if p not in VAZIAS", ""), "fora as `VAZIAS`"),
        "capital stop words kept": (edit(".lower()", ""), "fora as `VAZIAS`"),
        "unordered": (edit(" ORDER BY bm25(trechos)", ""), "foram gravados"),
        "descending": (edit("bm25(trechos)", "bm25(trechos) DESC"), "Do pior para o melhor"),
        "no guard": (edit(GUARD, ""), "vazia"),
        "errors swallowed": (
            edit(
                WORDS, "pergunta.lower().split()", QUOTED, "p",
                "    return indice.execute(sql, [consulta, k]).fetchall()",
                "    try:\n        return indice.execute(sql, [consulta, k]).fetchall()\n"
                "    except Exception:\n        return []",
            ),
            "faltou o trecho",
        ),
        "a cursor": (edit(".fetchall()", ""), "um cursor"),
    },
    unforeseen={
        "columns swapped": (edit("fonte, texto", "texto, fonte"), "esperava pares"),
        "fixed k": (edit("consulta, k]", "consulta, 3]"), "recebi `['Lazer', 'Sauna', 'Piscina']`"),
    },
)  # fmt: skip

edit = editor("criar_consulta")
LINE = 'f"[{fonte}] {texto}"'
criar_consulta = Table(
    "criar_consulta",
    right={
        "keywords": edit("buscar(pergunta, 3)", "buscar(pergunta=pergunta, k=3)"),
        "tags": edit(LINE, "f'<trecho fonte=\"{fonte}\">\\n{texto}\\n</trecho>'"),
        "the list as text": edit(f'"\\n".join({LINE} for fonte, texto in trechos)', "str(trechos)"),
        "JSON": "import json\n"
        + edit(f'"\\n".join({LINE} for fonte, texto in trechos)', "json.dumps(trechos)"),
        "async": edit("def consultar", "async def consultar"),
        "sources listed first": edit(
            'return "\\n"', 'return f"Fontes: {[f for f, t in trechos]}\\n" + "\\n"'
        ),
    },
    wrong={
        "no source": (edit(LINE, "texto"), "falta a fonte"),
        "one passage per source": (edit("in trechos)", "in dict(trechos).items())"), "por inteiro"),
        "source after": (edit(LINE, 'f"{texto} ({fonte})"'), "fora de ordem"),
        "all sources, then all texts": (
            edit(LINE, "texto", 'return "\\n"', 'return str([f for f, t in trechos]) + "\\n"'),
            "fora de ordem",
        ),
        "cut short": (edit("{texto}", "{texto[:500]}"), "não aparece por inteiro"),
        "only the best": (edit("in trechos)", "in trechos[:1])"), "ata.pdf, p. 7"),
        "silent": (edit("if not trechos", "if False"), "Não achei"),
        "no k": (edit("pergunta, 3", "pergunta"), "dois argumentos"),
        "pairs joined": (edit(f"{LINE} for fonte, texto in ", ""), "só junta textos"),
        "not a tool": (edit("    @tool\n", ""), "@tool"),
        "trimmed": (edit("buscar(pergunta,", "buscar(pergunta.strip(),"), "Esperava a chamada"),
    },
    unforeseen={
        "lowered": (edit("buscar(pergunta,", "buscar(pergunta.lower(),"), "posso ter cão"),
        "reversed": (edit("in trechos)", "in trechos[::-1])"), "fora de ordem"),
    },
    harmless={"'\\n' -> 'XX'": "the statement leaves the separator open"},
)  # fmt: skip

edit = editor("citacao_confere")
SPLIT = "texto.lower().split()"
STRIP = 'palavra.rstrip(".,;:!?")'
citacao_confere = Table(
    "citacao_confere",
    right={
        "both ends stripped": edit("rstrip", "strip"),
        "casefold": edit("lower", "casefold"),
        "slices": """
import re
def citacao_confere(trechos, fonte, citacao):
    arrumar = lambda t: re.sub(r"[.,;:!?]+(?=\\s|$)", "", t).upper().split()
    c = arrumar(citacao)
    listas = [arrumar(t) for f, t in trechos if f == fonte]
    return len(c) > 2 and any(p[i : i + len(c)] == c for p in listas for i in range(len(p)))
""",
        "accents ignored": "from grader.text import without_accents\n"
        + edit(SPLIT, "without_accents(texto).lower().split()"),
    },
    wrong={
        "pieces of words": (edit('f" {\' \'.join(citadas)} "', '" ".join(citadas)'), "pedaço de"),
        "numbers split": (
            "import re\n" + edit(SPLIT, 're.findall(r"\\w+", texto.lower())'),
            "pedaço de `1.200`",
        ),
        "all punctuation removed": (
            edit(STRIP, '"".join(c for c in palavra if c.isalnum())'),
            "`1200` não está escrito",
        ),
        "any source": (edit("origem == fonte and ", ""), "outra fonte"),
        "part of the source": (edit("origem == fonte", "fonte in origem"), "outra fonte"),
        "source in any case": (edit("origem == fonte", "origem.lower() == fonte.lower()"), "ATA"),
        "any sign stripped": (
            "import string\n" + edit('".,;:!?"', "string.punctuation"),
            "`5` não é `5%`",
        ),
        "first occurrence only": (
            edit(
                "procurado in f\" {' '.join(palavras_de(texto))} \"",
                "citadas[0] in (p := palavras_de(texto)) "
                "and p[p.index(citadas[0]) :][: len(citadas)] == citadas",
            ),
            "dia a piscina",
        ),
        "one passage per source": (edit("in trechos:", "in dict(trechos).items():"), "salão tem"),
        "passages joined": (
            edit("in trechos:", 'in [(fonte, " ".join(t for f, t in trechos if f == fonte))]:'),
            "emenda dois trechos",
        ),
        "signs counted as words": (edit("len(citadas)", "len(citacao.split())"), "duas palavras"),
        "case matters": (edit(".lower()", ""), "O salão fecha cedo"),
    },
    unforeseen={
        "inverted": (edit("origem == fonte", "origem != fonte"), "esperava `True`"),
        "four words": (edit("< 3", "< 4"), "esperava `True`"),
    },
)  # fmt: skip

edit = editor("medir_recall")
SCORE = "len(vieram & set(certas)) / len(certas)"
medir_recall = Table(
    "medir_recall",
    right={
        "rounded": edit("sum(notas) / len(notas)", "round(sum(notas) / len(notas), 2)"),
        "counted": edit(SCORE, "sum(c in vieram for c in certas) / len(certas)"),
        "keyword": edit("pergunta, k)", "pergunta, k=k)"),
        "statistics": "import statistics\n"
        + edit("sum(notas) / len(notas)", "statistics.mean(notas)"),
    },
    wrong={
        "percent": (edit("return sum", "return 100 * sum"), "porcentagem"),
        "precision": (edit("/ len(certas)", "/ (len(buscar(pergunta, k)) or 1)"), "precisão"),
        "any": (edit(SCORE, "bool(vieram & set(certas))"), "vale a pergunta inteira"),
        "all": (edit(SCORE, "vieram >= set(certas)"), "vale zero"),
        "unanswerable as zero": (edit("/ len(notas)", "/ len(casos)"), "valendo 0"),
        "repeats counted": (
            edit(SCORE, "sum(f in certas for f, t in buscar(pergunta, k)) / len(certas)"),
            "esperava",
        ),
        "pieces of sources": (
            edit(SCORE, "sum(c in str(vieram) for c in certas) / len(certas)"),
            "esperava",
        ),
        "out of `k` at most": (edit("/ len(certas)", "/ min(k, len(certas))"), "`k=1`"),
    },
    unforeseen={
        "texts compared": (edit("{fonte for", "{texto for"), "recebi `0.0`"),
        "fixed k": (edit("pergunta, k)", "pergunta, 3)"), "recebi `1.0`"),
    },
)  # fmt: skip

TABLES = [trechos_do_pdf, buscar_trechos, criar_consulta, citacao_confere, medir_recall]
