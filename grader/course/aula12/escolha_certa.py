from typing import Any

from grader.checking import Call, Check, Exercise, call, criterion, during, expect, is_function
from grader.course.aula12._answered import (
    HOURS,
    ORDER,
    PRICE,
    SYMPTOMS,
    AnsweredCase,
    changed,
    judges_by_itself,
)


def _judges(
    label: str, right: list[AnsweredCase], wrong: list[AnsweredCase], passive: bool = False
) -> Check:
    """Each criterion has both verdicts, so that no constant answer meets it."""

    @criterion(label, passive=passive)
    def check(answer: Any) -> None:
        for expected, cases in [(True, right), (False, wrong)]:
            for each in cases:
                context = f"Quando {each}"
                with during(context):
                    verdict = call(answer, each.case, each.calls)
                expect(verdict, expected, context)

    return check


_PLAIN = [AnsweredCase(PRICE, [PRICE])]


EXERCISE = Exercise(
    id="escolha_certa",
    title="Julgar a escolha da ferramenta",
    starter="""
def escolha_certa(caso, chamadas):
    return chamadas[0]["name"] == caso["ferramenta"]
""",
    checks=[
        is_function("caso", "chamadas"),
        judges_by_itself,
        _judges(
            "Compara a ferramenta pedida com a esperada",
            right=[
                *_PLAIN,
                AnsweredCase(HOURS, [HOURS]),
                AnsweredCase(ORDER, [changed(ORDER, quantidade=9)]),
            ],
            wrong=[
                AnsweredCase(PRICE, [ORDER]),
                AnsweredCase(ORDER, [Call("pedir", {})]),
                AnsweredCase(ORDER, [Call("pedir_pizzas", {})]),
            ],
            passive=True,
        ),
        _judges(
            "Julga os casos de não chamar nada",
            right=[AnsweredCase(None, [])],
            wrong=[
                AnsweredCase(None, [ORDER]),
                AnsweredCase(None, [HOURS]),
                AnsweredCase(None, [PRICE, ORDER]),
            ],
        ),
        _judges(
            "Reprova a chamada que faltou",
            right=_PLAIN,
            wrong=[AnsweredCase(PRICE, []), AnsweredCase(HOURS, [])],
        ),
        _judges(
            "Reprova as chamadas a mais",
            right=_PLAIN,
            wrong=[
                AnsweredCase(PRICE, [PRICE, ORDER]),
                AnsweredCase(PRICE, [ORDER, PRICE]),
                AnsweredCase(ORDER, [ORDER, ORDER]),
                AnsweredCase(ORDER, [ORDER, ORDER, ORDER]),
            ],
        ),
    ],
    symptoms=SYMPTOMS,
    hints=[
        'Separe em dois caminhos, começando por `if caso["ferramenta"] is None:`.',
        "Num caminho, `len(chamadas)` tem de ser 0. No outro, tem de ser 1, e só então vale "
        "olhar `chamadas[0]`.",
    ],
    why="Contar as chamadas antes de olhar o nome cobre de uma vez a que faltou e a que sobrou. "
    "Um avaliador que só lê a primeira dá nota cheia a quem consulta o preço e ainda faz o pedido.",
)
