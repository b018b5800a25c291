from grader.checking import Case, Exercise, Slip, is_function, returns

_AS_NUMBER = Slip(
    lambda cep: int(cep.replace("-", "")),
    "Como número, o CEP perde o zero da frente. Ele tem de continuar sendo um texto.",
)
_ENDS_ONLY = Slip(
    lambda cep: cep.replace("-", "").strip(),
    "Só saíram os espaços das pontas, como faz `strip`. Os do meio ficaram.",
)


EXERCISE = Exercise(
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
            Case({"cep": "69-005-070"}, "69005070"),
            Case({"cep": "88015600"}, "88015600"),
            slips=[_AS_NUMBER],
            passive=True,
        ),
        returns(
            "Tira o ponto",
            Case({"cep": "40.020-000"}, "40020000"),
            Case({"cep": "04.538.133"}, "04538133"),
        ),
        returns(
            "Tira os espaços",
            Case({"cep": " 90010-150 "}, "90010150"),
            Case({"cep": "50030 230"}, "50030230"),
            slips=[_ENDS_ONLY],
        ),
        returns("Tira os três do mesmo CEP", Case({"cep": "70.040 - 010"}, "70040010")),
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
