from tests.answers import Table, editor

edit = editor("calcular_troco")
change = Table(
    "calcular_troco",
    right={
        "rounded": edit("pago - preco", "round(pago - preco, 2)"),
        "other names": edit("pago", "x", "preco", "y"),
        "lambda": "calcular_troco = lambda pago, preco: pago - preco",
        "refuses too little": edit("pago - preco", "pago - preco if pago >= preco else 'Falta'"),
    },
    wrong={
        "swapped": (edit("pago - preco", "preco - pago"), "ordem está trocada"),
        "added": (edit("pago - preco", "pago + preco"), "Você somou"),
        "print": (edit("return pago - preco", "print(pago - preco)"), "`print` só mostra"),
        "text": (edit("pago - preco", "f'R$ {pago - preco}'"), "veio como texto"),
        "memorised": (edit("pago - preco", "7"), "decorar os exemplos"),
        "accent": (edit("pago - preco", "pago - preço"), "Confira a grafia"),
        "no cents": (edit("pago - preco", "int(pago - preco)"), "casas decimais cortadas"),
        "whole reais paid": (edit("pago - preco", "int(pago) - preco"), "pago=200.5"),
    },
    unforeseen={
        "remainder": (edit("pago - preco", "pago % preco"), "linha 2: `return pago % preco`"),
        "the example's price": (edit("pago - preco", "pago - 13"), "`return pago - 13`"),
        "returns too soon": (
            edit("return pago", "troco = 0\n    return troco\n    pago"),
            "`troco = 0`",
        ),
        "exact money refused": (
            edit("pago - preco", "pago - preco if pago > preco else -1"),
            "pago=10",
        ),
    },
)

edit = editor("limpar_cep")
CHAIN = 'cep.replace("-", "").replace(".", "").replace(" ", "")'
postcode = Table(
    "limpar_cep",
    right={
        "digits": edit(CHAIN, '"".join(c for c in cep if c.isdigit())'),
        "regex": "import re\n" + edit(CHAIN, r're.sub(r"\D", "", cep)'),
        "translate": edit(CHAIN, 'cep.translate(str.maketrans("", "", "-. "))'),
    },
    wrong={
        "strip": (edit('.replace(" ", "")', ".strip()"), "Os do meio"),
        "no full stop": (edit('.replace(".", "")', ""), "recebi `'40.020000'`"),
        "a number": (edit(CHAIN, f"int({CHAIN})"), "zero da frente"),
        "one sign of each": (edit('"")', '"", 1)'), "69-005-070"),
        "one kind of sign": (
            edit(
                CHAIN,
                'cep.replace("-", "").replace(" " if " " in cep else ".", "")',
            ),
            "70.040 - 010",
        ),
    },
    unforeseen={
        "result dropped": (edit(f"return {CHAIN}", f"{CHAIN}\n    return cep"), "`return cep`"),
        "three signs as one text": (edit(CHAIN, 'cep.replace("-. ", "")'), "recebi `'01310-100'`"),
        "starts over each time": (
            edit(
                f"return {CHAIN}",
                'for s in "-. ":\n        limpo = cep.replace(s, "")\n    return limpo',
            ),
            "`limpo = '01310-100'`",
        ),
    },
)

TABLES = [change, postcode]
