from typing import Any

from grader.checking import (
    CallCase,
    Check,
    Exercise,
    Mistake,
    call,
    during,
    is_function,
    no_eval,
    show,
    wrong_kind,
)
from grader.course.aula05._calls import SYMPTOMS, VARIED, on_the_wire
from grader.prontas.agencia_postal import FREIGHT


def _reads(label: str, *cases: CallCase) -> Check:
    def run(answer: Any) -> None:
        for case in cases:
            given = on_the_wire(case)
            text = given["function"]["arguments"]
            context = f"Com uma chamada de `{case.name}` e `arguments` igual a {show(text)}"
            with during(context):
                received = call(answer, given)
            if not (isinstance(received, tuple | list) and len(received) == 2):
                raise Mistake(
                    f"{context}, esperava o par `(nome, argumentos)` e recebi {show(received)}."
                )
            name, arguments = received
            if name != case.name:
                raise Mistake(
                    f"{context}, esperava o nome `{case.name}` e recebi {show(name)}.",
                    "O par veio invertido: o nome vem primeiro." if arguments == case.name else "",
                )
            if arguments != case.arguments:
                raise Mistake(
                    f"{context}, esperava os argumentos {show(case.arguments)} e recebi "
                    f"{show(arguments)}.",
                    "Os argumentos continuam sendo o texto JSON. `json.loads` devolve o dicionário "
                    "que está escrito nele."
                    if arguments == text
                    else wrong_kind(arguments, case.arguments),
                )

    return Check(label, run)


EXERCISE = Exercise(
    id="ler_chamada",
    title="Ler uma chamada sem o LangChain",
    starter="""
import json


def ler_chamada(chamada):
    funcao = chamada["function"]
    return funcao["name"], ...  # troque os três pontos pelos argumentos
""",
    checks=[
        is_function("chamada"),
        no_eval,
        _reads("Devolve o nome e os argumentos", FREIGHT),
        _reads("Entende qualquer objeto JSON", *VARIED),
    ],
    symptoms=SYMPTOMS,
    hints=[
        'Os argumentos estão em `funcao["arguments"]`, mas ainda como texto.',
        "`json.loads(texto)` devolve o dicionário que está escrito no texto.",
    ],
    why="`json.loads` só lê dados. O `eval` executaria o que o modelo escrevesse, e ainda "
    "tropeçaria em `true` e `null`, que existem em JSON e não em Python.",
)
