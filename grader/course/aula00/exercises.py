from grader.checking import Case, Exercise, is_function, returns


def _change(paid: float, price: float, change: float) -> Case:
    slips = [
        (-change, "A ordem está trocada: o troco é o que foi pago menos o preço."),
        (paid + price, "Você somou os dois valores. O troco é uma subtração."),
    ]
    return Case({"pago": paid, "preco": price}, change, slips=slips)


calcular_troco = Exercise(
    id="calcular_troco",
    title="Calcular o troco",
    starter="""
def calcular_troco(pago, preco):
    return ...  # troque os três pontos pela conta
""",
    checks=[
        is_function("pago", "preco"),
        returns(
            "Devolve o troco",
            _change(20, 13, 7),
            _change(50, 8.75, 41.25),
            _change(10, 10, 0),
            advice="O troco é o valor pago menos o preço, com os centavos.",
        ),
    ],
    examples=[7],
    hints=[
        "Você pagou 20 por algo que custa 13. Que conta você faz de cabeça?",
        "Escreva essa conta depois do `return`, com `pago` e `preco` no lugar dos números.",
    ],
    why="Com os parâmetros no lugar dos números, a mesma conta serve para qualquer compra.",
)

limpar_cep = Exercise(
    id="limpar_cep",
    title="Deixar só os dígitos de um CEP",
    starter="""
def limpar_cep(cep):
    return cep.replace("-", "")
""",
    checks=[
        is_function("cep"),
        returns(
            "Tira o hífen",
            Case({"cep": "01310-100"}, "01310100"),
            Case({"cep": "69005070"}, "69005070"),
            advice="Devolva só os dígitos, como texto, para não perder o zero da frente. Cada "
            "`replace` tira um sinal só.",
        ),
        returns(
            "Tira o ponto",
            Case({"cep": "40.020-000"}, "40020000"),
            advice="Tem gente que escreve o CEP com ponto. Tire o ponto também.",
        ),
        returns(
            "Tira os espaços",
            Case({"cep": " 90010-150 "}, "90010150"),
            Case({"cep": "50030 230"}, "50030230"),
            advice="Os espaços também precisam sair, os das pontas e os do meio.",
        ),
    ],
    examples=["01310100"],
    hints=[
        '`cep.replace("-", "")` troca cada hífen por nada. Isso serve para qualquer sinal.',
        "O resultado de `replace` é um texto, então aceita outro `.replace(...)` logo em seguida.",
        'Faltam dois: um para `"."` e outro para `" "`.',
    ],
    why="Cada `replace` devolve um texto novo, que passa ao seguinte. O CEP continua sendo texto "
    "porque, como número, perderia o zero da frente.",
)

EXERCISES = [calcular_troco, limpar_cep]
