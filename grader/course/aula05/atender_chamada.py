from collections.abc import Mapping
from typing import Any

from grader.checking import (
    Advice,
    CallCase,
    Check,
    Exercise,
    Mistake,
    call,
    criterion,
    expect_result,
    is_function,
    show,
)
from grader.course.aula05._calls import (
    BAD_JSON,
    FAILING,
    SYMPTOMS,
    UNKNOWN,
    VARIED,
    answering,
    on_the_wire,
    open_office,
)
from grader.prontas.agencia_postal import FREIGHT, PostOffice


def _attend(answer: Any, case: CallCase, office: PostOffice) -> Any:
    with answering([case], f"Com uma chamada de `{case.name}`"):
        return call(answer, on_the_wire(case), office.functions)


@criterion("Executa a função pedida, com os argumentos pelo nome")
def _executes(answer: Any) -> None:
    office = open_office()
    _attend(answer, FREIGHT, office)
    if FREIGHT.result not in office.returned:
        raise Mistake(
            f"O modelo pediu `{FREIGHT.name}` com {show(FREIGHT.arguments)}, que dá "
            f"{show(FREIGHT.result)}. "
            + (
                f"A ferramenta que rodou deu {show(office.returned[0])}."
                if office.returned
                else "Nenhuma das ferramentas recebidas rodou até o fim."
            )
        )


def _answers(label: str, *cases: CallCase) -> Check:
    def run(answer: Any) -> Advice:
        advice = None
        for case in cases:
            message = _attend(answer, case, open_office())
            if not isinstance(message, Mapping) or message.get("role") != "tool":
                raise Mistake(
                    f"Quando o modelo {case.trouble or f'pede `{case.name}`'}, esperava um "
                    f'dicionário com `"role": "tool"` e recebi {show(message)}.'
                )
            expect_result(dict(message), case)
            if message["content"] == repr(case.name):
                advice = (
                    f"Com uma ferramenta que não existe, o modelo lê só `{case.name!r}`, que é o "
                    'texto do `KeyError`. Com `f"Erro: {erro!r}"` ele fica sabendo que falhou.'
                )
        return advice

    return Check(label, run, passive=all(case.trouble for case in cases))


EXERCISE = Exercise(
    id="atender_chamada",
    title="Responder a toda chamada, mesmo à que dá errado",
    starter="""
import json


def atender_chamada(chamada, ferramentas):
    funcao = ferramentas[chamada["function"]["name"]]
    resultado = funcao(**chamada["function"]["arguments"])
    return {"role": "tool", "content": resultado}
""",
    checks=[
        is_function("chamada", "ferramentas"),
        _executes,
        _answers("Devolve o resultado como texto, com o id", FREIGHT, *VARIED),
        _answers("Explica a ferramenta desconhecida", *UNKNOWN),
        _answers("Explica o JSON quebrado", *BAD_JSON),
        _answers("Explica a exceção da ferramenta", *FAILING),
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Comece pelo caso feliz: os argumentos ainda são texto, falta o id, e `content` nem "
        "sempre é texto.",
        "Os três erros são exceções. Um só `try`, em volta da busca, da conversão e da execução, "
        "pega todos.",
        'No `except Exception as erro:`, faça `resultado = f"Erro: {erro!r}"` e deixe a função '
        "seguir até o mesmo `return`.",
    ],
    why="Dando certo ou errado, sai uma mensagem com o id da chamada. O `!r` inclui o tipo da "
    "exceção: sem ele, um `KeyError` mostraria só o nome procurado.",
)
