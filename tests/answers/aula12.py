from tests.answers import Table, editor

edit = editor("escolha_certa")
ONE = 'len(chamadas) == 1 and chamadas[0]["name"] == caso["ferramenta"]'
choice = Table(
    "escolha_certa",
    right={
        "lists of names": """
def escolha_certa(c, feitas):
    return [f["name"] for f in feitas] == ([c["ferramenta"]] if c["ferramenta"] else [])
""",
        "match": """
def escolha_certa(caso, chamadas):
    match chamadas:
        case []:
            return caso["ferramenta"] is None
        case [{"name": nome}]:
            return nome == caso["ferramenta"]
    return False
""",
        "not, and a print": edit("return len(chamadas) == 0", "print(1); return not chamadas"),
        "consumes the list": edit("chamadas[0]", "chamadas.pop()"),
        "lambda": "escolha_certa = lambda c, f: len(f) < 2 and "
        "(f[0]['name'] if f else None) == c['ferramenta']",
    },
    wrong={
        "first call only": (edit("== 1", ">= 1"), "esperava `False`"),
        "any call": (
            edit(ONE, "caso['ferramenta'] in [c['name'] for c in chamadas]"),
            "esperava `False`",
        ),
        "a set of names": (
            edit(ONE, "{c['name'] for c in chamadas} == {caso['ferramenta']}"),
            "e `pedir_pizza(",
        ),
        "all of nothing": (
            edit(ONE, "all(c['name'] == caso['ferramenta'] for c in chamadas)"),
            "não pediu nada",
        ),
        "indexes first": (
            edit(ONE, "chamadas[0]['name'] == caso['ferramenta'] and len(chamadas) == 1"),
            "`chamadas = []`",
        ),
        "None always passes": (edit("len(chamadas) == 0", "True"), "o certo era nenhuma chamada"),
        "None as text": (edit("is None", "== 'None'"), "esperava `True`"),
        "is for ==": (edit('"] == caso', '"] is caso'), "esperava `True`"),
        "attribute": (edit('["name"]', ".name"), "são dicionários"),
        "arguments too": (
            edit(ONE, f"{ONE} and chamadas[0]['args'] == caso['argumentos']"),
            "quantidade=9",
        ),
        "prints": (edit(f"return {ONE}", f"print({ONE})"), "`print` só mostra"),
        "the ready-made judge": (
            "from grader.prontas.pizzaria import julgar\n"
            + edit(ONE, "julgar(caso, chamadas) != 'escolha errada'"),
            "usa `julgar`",
        ),
    },
    unforeseen={
        "or for and": (edit("== 1 and", "== 1 or"), "linha 4"),
        "length of the case": (edit("len(chamadas) == 1", "len(caso) == 1"), "recebi `False`"),
        "second call": (edit("chamadas[0]", "chamadas[1]"), "IndexError"),
    },
)

helper = edit()
edit = editor("calcular_placar")
SAME = 'chamada["args"] == caso["argumentos"]'
score = Table(
    "calcular_placar",
    right={
        "with the first exercise": helper
        + """
def calcular_placar(casos, respostas):
    certos = [i for i in range(len(casos)) if escolha_certa(casos[i], respostas[i])]
    bons = [i for i in certos if not respostas[i]
            or respostas[i][0]["args"] == casos[i]["argumentos"]]
    return dict(escolha=len(certos) / len(casos), completo=len(bons) / len(casos))
""",
        "rounded": edit("escolhas / len(casos)", "round(escolhas / len(casos), 2)"),
        "fractions": "from fractions import Fraction\n"
        + edit("completos / len(casos)", "Fraction(completos, len(casos))"),
        "an extra key": edit('{"escolha"', '{"total": len(casos), "escolha"'),
    },
    wrong={
        "percent": (edit("/ len(casos)", "* 100 / len(casos)"), "porcentagem"),
        "counts": (edit(" / len(casos)", ""), "contagem de acertos"),
        "share of the right choices": (
            edit("completos / len(casos)", "completos / max(escolhas, 1)"),
            "recebi `0.5`",
        ),
        "returns inside the loop": (edit("    return {", "        return {"), "Com 3 casos"),
        "keys only": (
            edit(SAME, 'set(chamada["args"]) == set(caso["argumentos"])'),
            "quantidade=20",
        ),
        "extra arguments pass": (
            edit(SAME, 'chamada["args"].items() >= caso["argumentos"].items()'),
            "borda='catupiry'",
        ),
        "compares as text": (
            edit(SAME, 'str(chamada["args"]) == str(caso["argumentos"])'),
            "ver_preco(tamanho=",
        ),
        "silence is never complete": (edit("if all(", "if any("), "`completo = 1`"),
        "arguments without the choice": (
            edit(
                "            if all(", "        if chamadas or not esperadas:\n            if all("
            ),
            "`completo = 0`",
        ),
        "first call only": (edit("in chamadas] ==", "in chamadas[:1]] =="), "`escolha = 0`"),
        "another key": (edit('"completo"', '"argumentos"'), "faltou a chave `completo`"),
        "the ready-made judge": (
            "from grader.prontas.pizzaria import julgar\n"
            + edit(SAME, "julgar(caso, chamadas) == 'certo'"),
            "usa `julgar`",
        ),
        "complete never passes one": (edit("completos += 1", "completos = 1"), "Com 5 casos"),
    },
    unforeseen={
        "counters inside the loop": (
            edit("        esperadas =", "        escolhas = completos = 0\n        esperadas ="),
            "`escolhas = 1`",
        ),
        "counters swapped": (
            edit('"escolha": escolhas', '"escolha": completos'),
            "`completos = 0`",
        ),
        "whole division": (edit("/ len", "// len"), "recebi `0`"),
    },
    harmless={"True -> False": "The two lists always have the same length."},
)

edit = editor("perguntas_necessarias")
HEAD = "import itertools, math\ndef perguntas_necessarias(taxa, risco):\n    return "
streak = Table(
    "perguntas_necessarias",
    right={
        "logarithm": HEAD + "math.ceil(math.log(risco, taxa))",
        "count": HEAD + "next(n for n in itertools.count(1) if taxa**n <= risco)",
        "from zero": edit("n = 1", "n = 0"),
        "running product": edit(
            "n = 1", "n, chance = 1, taxa", "taxa**n", "chance", "n += 1", "n += 1; chance *= taxa"
        ),
    },
    wrong={
        "rounds down": (HEAD + "int(math.log(risco, taxa))", "Falta uma"),
        "one too many": (edit("return n", "return n + 1"), "Sobra uma"),
        "strictly below": (edit("> risco", ">= risco"), "igual já basta"),
        "the first one below": (
            HEAD + "next(n for n in itertools.count(1) if taxa**n < risco)",
            "não aceitou o empate",
        ),
        "inverted": (edit("> risco", "< risco"), "`n = 1`"),
        "chance of missing": (edit("taxa**n", "(1 - taxa)**n"), "`n = 3`"),
        "gives up at 100": (edit("> risco", "> risco and n < 100"), "taxa=0.999"),
        "memorised": (HEAD + "11", "decorar os exemplos"),
    },
    unforeseen={
        "product for power": (edit("taxa**n > risco", "taxa / n > risco"), "`n = 15`"),
        "if for while": (edit("while", "if"), "`n = 2`"),
        "returns the chance": (edit("return n", "return taxa**n"), "`n = 11`"),
    },
)

edit = editor("meus_casos")
LAST = "Foi engano, número errado."
test_set = Table(
    "meus_casos",
    right={
        "a tuple": edit() + "\nmeus_casos = tuple(meus_casos)",
        "with notes": edit('"pergunta"', '"nota": "difícil", "pergunta"'),
        "an emoji alone": edit(LAST, "👍"),
        "a doubtful label gets advice only": edit("grandona de calabresa", "grandona de frango"),
        "generated": """
meus_casos = [
    dict(pergunta=f"{verbo} grande de {s}", ferramenta=f,
         argumentos=dict(sabor=s, tamanho="grande", **x))
    for verbo, f, x in [("Preço da", "ver_preco", {}), ("Uma", "pedir_pizza", {"quantidade": 1})]
    for s in ("frango", "calabresa")
] + [dict(pergunta=p, ferramenta=None, argumentos={}) for p in ("Hello!", "?")]
""",
    },
    wrong={
        "one case, no list": (edit() + "\nmeus_casos = meus_casos[0]", "recebi um dicionário"),
        "questions alone": ("meus_casos = ['Oi']", "esperava um dicionário"),
        "no silence": (edit() + "\ndel meus_casos[4:]", "não chamar nada e achei 0"),
        "one tool": (edit() + "\ndel meus_casos[2:4]", "`pedir_pizza` e achei 0"),
        "None in quotes": (edit("None", '"None"'), "`None`, sem aspas"),
        "missing key": (edit(', "argumentos": {}', ""), "não achei `argumentos`"),
        "None for arguments": (edit("{}", "None"), "vazio quando não há chamada"),
        "blank question": (edit(LAST, "..."), "o que o cliente diria"),
        "accent": (edit('"media"', '"média"'), "com essa grafia"),
        "quantity as text": (edit(": 2}", ': "2"}'), "sem aspas"),
        "no pizzas": (edit(": 2}", ": 0}"), "de 1 para cima"),
        "half a pizza": (edit(": 2}", ": 1.5}"), "número inteiro"),
        "no quantity": (edit(', "quantidade": 2', ""), "recebe exatamente"),
        "arguments with no call": (edit("{}", '{"sabor": "frango"}'), "não há chamada"),
        "repeated": (edit(LAST, "chegou a média de frango valeu"), "repete a do caso 5"),
        "copied": (edit(LAST, "Obrigado, boa noite."), "já está nos casos da aula"),
        "the lesson's own": (
            "from grader.prontas.pizzaria import CASOS as meus_casos",
            "já está nos casos",
        ),
    },
    unforeseen={
        "keys of a call": (edit('"argumentos"', '"args"'), "As chaves dele são"),
        "a list inside the list": (edit() + "\nmeus_casos = [meus_casos]", "recebi uma lista"),
        "misspelt parameter": (edit('"quantidade": 10', '"qtd": 10'), "'qtd': 10"),
    },
    harmless=dict.fromkeys(
        ["2 -> 3", "10 -> 11"], "The statement leaves matching label to question to the learner."
    ),
)

TABLES = [choice, score, streak, test_set]
