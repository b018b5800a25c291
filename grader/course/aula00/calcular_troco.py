from grader.checking import Case, Exercise, Slip, is_function, returns

_SLIPS = [
    Slip(
        lambda paid, price: price - paid,
        "A ordem está trocada: o troco é o que foi pago menos o preço.",
    ),
    Slip(lambda paid, price: paid + price, "Você somou os dois valores. O troco é uma subtração."),
]


EXERCISE = Exercise(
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
            Case({"pago": 20, "preco": 13}, 7),
            Case({"pago": 50, "preco": 8.75}, 41.25),
            Case({"pago": 200.5, "preco": 3.65}, 196.85),
            Case({"pago": 10, "preco": 10}, 0),
            slips=_SLIPS,
        ),
    ],
    examples=[7],
    hints=[
        "Você pagou 20 por algo que custa 13. Que conta você faz de cabeça?",
        "Escreva essa conta depois do `return`, com `pago` e `preco` no lugar dos números.",
    ],
    why="Com os parâmetros no lugar dos números, a mesma conta serve para qualquer compra.",
)
