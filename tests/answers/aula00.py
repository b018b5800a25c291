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
        "no cents": (edit("pago - preco", "int(pago - preco)"), "com os centavos"),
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
        "strip": (edit('.replace(" ", "")', ".strip()"), "os do meio"),
        "no full stop": (edit('.replace(".", "")', ""), "Tire o ponto"),
        "a number": (edit(CHAIN, f"int({CHAIN})"), "zero da frente"),
        "result dropped": (edit(f"return {CHAIN}", f"{CHAIN}\n    return cep"), "só os dígitos"),
    },
)

TABLES = [change, postcode]
