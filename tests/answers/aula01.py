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
        "case counts": (edit(".lower()", ""), "para minúsculas"),
        "word alone lowered": (edit("letra.lower()", "letra"), "também a letra"),
        "letter alone lowered": (edit("palavra.lower()", "palavra"), "para minúsculas"),
        "length": (edit(COUNT, "len(palavra)"), "tamanho da palavra"),
        "position": (edit("count", "find"), "`palavra.count(letra)`"),
        "print": (edit(f"return {COUNT}", f"print({COUNT})"), "`print` só mostra"),
        "text": (edit(COUNT, f"str({COUNT})"), "veio como texto"),
        "None for zero": (edit(COUNT, f"{COUNT} or None"), "esperava `0`"),
        "memorised": (edit(COUNT, '"Araraquara".lower().count(letra)'), "decorar os exemplos"),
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
        "from zero": (edit("splitlines(), 1)", "splitlines())"), "começa do 0"),
        "list restarted": (edit("items():", "items():\n        achados = []"), "a cada volta"),
        "early return": (edit("    return achados", "        return achados"), "Confira o recuo"),
        "case counts": (edit(".lower()", ""), "em minúsculas"),
        "term not lowered": (edit("termo.lower()", "termo"), "os dois"),
        "name lowered": (edit("{nome}", "{nome.lower()}"), "nome do arquivo não muda"),
        "first of each file": (edit(APPEND, f"{APPEND}; break"), "até a última"),
        "index of a repeated line": (
            edit("{numero}", "{texto.splitlines().index(linha) + 1}"),
            "a repetida",
        ),
        "whole words": (edit("linha.lower()", "linha.lower().split()"), "qualquer ponto"),
        "regex": ("import re\n" + edit(TEST, "re.search(termo, linha, re.I)"), "só um ponto"),
        "sorted": (edit("return achados", "return sorted(achados)"), "ordem do dicionário"),
        "sorted files": (edit("arquivos.items()", "sorted(arquivos.items())"), "={'z.txt'"),
        "text stripped": (edit("texto.splitlines", "texto.strip().splitlines"), "até a vazia"),
        "a space": (edit(":{numero}", ": {numero}"), "sem espaços"),
        "a message for nothing": (edit("return achados", "return achados or 'Nada'"), "uma lista"),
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
        "no stars": (edit("**", ""), "a função recebeu"),
        "one star": (edit("**", "*"), "a função recebeu"),
        "by position": (edit('**pedido["args"]', '*pedido["args"].values()'), "'pago': 8"),
        "the whole request": (edit('**pedido["args"]', "**pedido"), "TypeError: saudar()"),
        "never called": (edit(RUN, "funcoes[nome]"), "não foi executada"),
        "called twice": (edit("    return str", f"    print({RUN})\n    return str"), "única vez"),
        "not text": (edit(f"str({RUN})", RUN), "passado por `str`"),
        "print": (edit("return str", "print"), "`print` só mostra"),
        "zero taken for nothing": (edit(RUN, f"{RUN} or ''"), "esperava `'0'`"),
        "unchecked name": (edit("nome not in funcoes", "False"), "veja se o nome está"),
        "raises": (edit(f"return {NOTICE}", f"raise ValueError({NOTICE})"), "devolva um aviso"),
        "nameless notice": (edit(NOTICE, '"Erro"'), "citasse `apagar_tudo`"),
        "the name alone": (edit(NOTICE, "nome"), "esperava uma frase"),
        "nearest name": (
            edit(
                'pedido["name"]',
                'next((n for n in funcoes if n in pedido["name"]), pedido["name"])',
            ),
            "você executou `saudar`",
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
        "public bill": (edit("dados seus", "dados de agora"), "sistema de alguém"),
        "looking as action": (edit("dados de agora", "ação"), "não muda nada lá fora"),
        "hedged": (edit('"dados de agora"', '["dados de agora", "nada"]'), "Escolha uma"),
        "own words": (edit("dados de agora", "precisa"), "As expressões são"),
        "blank": (edit("dados de agora", ""), "em branco"),
        "missing task": (edit('"mofo": "nada",', ""), "Faltou a chave `mofo`"),
        "a list": ("o_que_falta = ['nada'] * 6", "Esperava um dicionário"),
    },
)

TABLES = [letters, search, host, tasks]
