from tests.answers import Table, editor

edit = editor("contar_letra")
COUNT = "palavra.lower().count(letra.lower())"
letters = Table(
    "contar_letra",
    right={
        "upper": edit("lower", "upper"),
        "casefold, typed": edit("lower", "casefold", "palavra, letra", "palavra: str, letra: str"),
        "a sum": edit(COUNT, "sum(c.lower() == letra.lower() for c in palavra)"),
        "Counter": "from collections import Counter\n"
        + edit(COUNT, "Counter(palavra.lower())[letra.lower()]"),
        "both cases": edit(COUNT, "palavra.count(letra.lower()) + palavra.count(letra.upper())"),
        "lambda, other names": "contar_letra = lambda w, c: w.lower().count(c.lower())",
    },
    wrong={
        "case counts": (edit(".lower()", ""), "letras diferentes"),
        "word alone lowered": (edit("letra.lower()", "letra"), "Só a palavra"),
        "letter alone lowered": (edit("palavra.lower()", "palavra"), "Só a letra"),
        "length": (edit(COUNT, "len(palavra)"), "tamanho da palavra"),
        "position": (edit("count", "find"), "a posição"),
        "print": (edit(f"return {COUNT}", f"print({COUNT})"), "`print` só mostra"),
        "text": (edit(COUNT, f"str({COUNT})"), "veio como texto"),
        "None for zero": (edit(COUNT, f"{COUNT} or None"), "esperava `0`"),
        "memorised": (edit(COUNT, '"Araraquara".lower().count(letra)'), "decorar os exemplos"),
    },
    unforeseen={
        "letter in quotes": (edit("letra.lower()", '"letra"'), """count("letra")"""),
        "swapped": (edit(COUNT, "letra.lower().count(palavra.lower())"), "recebi `0`"),
        "return inside the loop": (
            edit(
                f"return {COUNT}",
                "n = 0\n    for c in palavra:\n        n += c == letra\n        return n",
            ),
            "`c = 'c'`",
        ),
        "lower without brackets": (edit("letra.lower()", "letra.lower"), "TypeError"),
    },
)

edit = editor("buscar_nos_arquivos")
TEST = "termo.lower() in linha.lower()"
APPEND = 'achados.append(f"{nome}:{numero}")'
search = Table(
    "buscar_nos_arquivos",
    right={
        "plus one": edit("splitlines(), 1)", "splitlines())", "{numero}", "{numero + 1}"),
        "split": edit("splitlines()", r'split("\n")'),
        "escaped regex": "import re\n" + edit(TEST, "re.search(re.escape(termo), linha, re.I)"),
        "tuple": edit("return achados", "return tuple(achados)"),
        "comprehension": "def buscar_nos_arquivos(a, t):\n    return [f'{n}:{i}' for n in a "
        "for i, x in enumerate(a[n].upper().splitlines(), start=1) if t.upper() in x]",
        "empties its copy": edit("return achados", "arquivos.clear()\n    return achados"),
    },
    wrong={
        "from zero": (edit("splitlines(), 1)", "splitlines())"), "a partir do 0"),
        "list restarted": (
            edit("items():", "items():\n        achados = []"),
            "só o último arquivo",
        ),
        "early return": (edit("    return achados", "        return achados"), "parou no primeiro"),
        "case counts": (edit(".lower()", ""), "letras diferentes"),
        "term not lowered": (edit("termo.lower()", "termo"), "Só a linha"),
        "name lowered": (edit("{nome}", "{nome.lower()}"), "leiame.txt:1"),
        "first of each file": (edit(APPEND, f"{APPEND}; break"), "a.txt:5"),
        "index of a repeated line": (
            edit("{numero}", "{texto.splitlines().index(linha) + 1}"),
            "['a.txt:2', 'a.txt:2']",
        ),
        "whole words": (edit("linha.lower()", "linha.lower().split()"), "novopix2"),
        "regex": ("import re\n" + edit(TEST, "re.search(termo, linha, re.I)"), "termo='1.5'"),
        "sorted": (
            edit("return achados", "return sorted(achados)"),
            "recebi `['b.txt:1', 'z.txt:2']`",
        ),
        "sorted files": (edit("arquivos.items()", "sorted(arquivos.items())"), "={'z.txt'"),
        "text stripped": (edit("texto.splitlines", "texto.strip().splitlines"), "a.txt:4"),
        "a space": (edit(":{numero}", ": {numero}"), "a.txt: 2"),
        "a message for nothing": (edit("return achados", "return achados or 'Nada'"), "uma lista"),
        "term stripped": (edit("termo.lower()", "termo.lower().strip()"), "pãozinho"),
        "list above the def": (
            "achados = []\n" + edit("    achados = []\n", ""),
            "de uma chamada para a outra",
        ),
    },
    unforeseen={
        "reads the lesson's files": (
            "from grader.prontas.projeto import ARQUIVOS\n"
            + edit("arquivos.items", "ARQUIVOS.items"),
            "`linha = 'frete = 12 * peso'`",
        ),
        "sides of in swapped": (edit(TEST, "linha.lower() in termo.lower()"), "a.txt:3"),
        "whole text": (edit("linha.lower()", "texto.lower()"), "`linha = 'feijão'`"),
    },
)

edit = editor("atender_pedido")
RUN = 'funcoes[nome](**pedido["args"])'
NOTICE = 'f"Erro: não existe a ferramenta {nome}."'
host = Table(
    "atender_pedido",
    right={
        "f-string": edit(f"str({RUN})", f"f'{{{RUN}}}'"),
        "JSON": "import json\n" + edit("str(", "json.dumps("),
        "get": edit("nome not in funcoes", "funcoes.get(nome) is None"),
        "English, with the menu": edit(NOTICE, 'f"Unknown tool {nome!r}; try {list(funcoes)}"'),
        "try": "def atender_pedido(p, f):\n    try:\n        return str(f[p['name']](**p['args']))"
        "\n    except KeyError as erro:\n        return f'Não achei {erro}'",
        "a loop": "def atender_pedido(p, fs):\n    for nome, f in fs.items():\n"
        "        if nome == p['name']:\n            print(nome)\n"
        "            return str(f(**p['args']))\n    return 'Sem ' + p['name']",
    },
    wrong={
        "no stars": (edit("**", ""), "dicionário inteiro"),
        "one star": (edit("**", "*"), "as chaves do dicionário"),
        "by position": (edit('**pedido["args"]', '*pedido["args"].values()'), "pela ordem"),
        "the whole request": (edit('**pedido["args"]', "**pedido"), "o pedido inteiro"),
        "never called": (edit(RUN, "funcoes[nome]"), "não foi executada"),
        "called twice": (edit("    return str", f"    print({RUN})\n    return str"), "única vez"),
        "not text": (edit(f"str({RUN})", RUN), "pede um texto"),
        "print": (edit("return str", "print"), "`print` só mostra"),
        "zero taken for nothing": (edit(RUN, f"{RUN} or ''"), "esperava `'0'`"),
        "unchecked name": (edit("nome not in funcoes", "False"), "não está em `funcoes`"),
        "raises": (edit(f"return {NOTICE}", f"raise ValueError({NOTICE})"), "ValueError"),
        "nameless notice": (edit(NOTICE, '"Erro"'), "citasse `apagar_tudo`"),
        "the name alone": (edit(NOTICE, "nome"), "esperava uma frase"),
        "nearest name": (
            edit(
                'pedido["name"]',
                'next((n for n in funcoes if n in pedido["name"]), pedido["name"])',
            ),
            "você executou `saudar`",
        ),
        "name in any case": (
            edit('pedido["name"]', 'pedido["name"].lower()'),
            "você executou `saudar`",
        ),
        "attribute": (edit('pedido["name"]', "pedido.name"), "entre colchetes"),
    },
    unforeseen={
        "return inside the for": (
            """
def atender_pedido(pedido, funcoes):
    for nome in funcoes:
        if nome == pedido['name']:
            return str(funcoes[nome](**pedido['args']))
        else:
            return 'Não existe ' + pedido['name']""",
            "`nome = 'saudar'`",
        ),
        "test inverted": (edit("not in", "in"), "`saudar` não foi executada"),
        "key in Portuguese": (edit('"name"', '"nome"'), "KeyError: 'nome'"),
        "blanket except": (
            """
def atender_pedido(pedido, funcoes):
    try:
        return str(funcoes[pedido['name']](**pedido['arg']))
    except Exception:
        return 'Não existe'""",
            "capturou `KeyError: 'arg'`",
        ),
    },
)

edit = editor("o_que_falta")
tasks = Table(
    "o_que_falta",
    right={
        "no accents": edit("ação", "acao", "exatidão", "exatidao"),
        "accented keys": edit("portao", "portão", "transito", "Trânsito"),
        "case and spaces": edit("nada", " Nada.", "dados seus", "DADOS_SEUS"),
        "an extra key": edit("{", '{"pix": "ação",'),
    },
    wrong={
        "pasted text": (edit('"ata": "nada"', '"ata": "dados seus"'), "já foi colada"),
        "advice as action": (edit('"mofo": "nada"', '"mofo": "ação"'), "e não a faxina"),
        "words open gates": (edit('"portao": "ação"', '"portao": "nada"'), "pronto, abri"),
        "trusts the sum": (edit('"rateio": "exatidão"', '"rateio": "nada"'), "apenas provável"),
        "public bill": (edit("dados seus", "dados de agora"), "no sistema de alguém"),
        "looking as action": (edit("dados de agora", "ação"), "não muda nada lá fora"),
        "hedged": (edit('"dados de agora"', '["dados de agora", "nada"]'), "uma só destas"),
        "own words": (edit("dados de agora", "precisa"), "destas expressões"),
        "blank": (edit("dados de agora", ""), "em branco"),
        "missing task": (edit('"mofo": "nada",', ""), "Faltou a chave `mofo`"),
        "a list": ("o_que_falta = ['nada'] * 6", "Esperava um dicionário"),
    },
    unforeseen={
        "two in one text": (
            edit("dados de agora", "dados de agora e ação"),
            "tem `'dados de agora e ação'`",
        ),
        "misspelt key": (edit('"rateio"', '"rateo"'), "`rateo`"),
    },
)

TABLES = [letters, search, host, tasks]
