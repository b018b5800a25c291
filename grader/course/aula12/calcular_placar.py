from typing import Any

from grader.checking import (
    Call,
    Check,
    Exercise,
    call,
    criterion,
    during,
    expect,
    is_function,
    matches,
)
from grader.course.aula12._answered import (
    HOURS,
    ORDER,
    PRICE,
    SYMPTOMS,
    AnsweredCase,
    changed,
    judges_by_itself,
)


def _wrong_scale(received: object, expected: dict[str, float], total: int) -> str:
    for factor, cause in [
        (100, "Isso é uma porcentagem. O enunciado pede a fração, de 0 a 1."),
        (total, "Isso é a contagem de acertos. O enunciado pede a fração do total de casos."),
    ]:
        scaled = {key: share * factor for key, share in expected.items()}
        # Up to 1, the same numbers could be the fractions of some other mistake.
        if max(scaled.values()) > 1 and matches(received, scaled):
            return cause
    return ""


def _scores(label: str, *rounds: tuple[list[AnsweredCase], float, float]) -> Check:
    """Each round holds the cases, and the shares of right choices and of complete hits."""

    @criterion(label)
    def check(answer: Any) -> None:
        for cases, choice, complete in rounds:
            opening = "Com um caso só" if len(cases) == 1 else f"Com {len(cases)} casos"
            context = f"{opening} ({'; '.join(map(str, cases))})"
            with during(context):
                received = call(answer, [c.case for c in cases], [c.calls for c in cases])
            expected = {"escolha": choice, "completo": complete}
            expect(received, expected, context, _wrong_scale(received, expected, len(cases)))

    return check


_REORDERED = Call("ver_preco", {"tamanho": "media", "sabor": "frango"})
_SWAPPED = Call("ver_preco", {"sabor": "media", "tamanho": "frango"})


EXERCISE = Exercise(
    id="calcular_placar",
    title="Calcular o placar de uma avaliação",
    starter="""
def calcular_placar(casos, respostas):
    for caso, chamadas in zip(casos, respostas, strict=True):
        ...
    return {"escolha": ..., "completo": ...}
""",
    checks=[
        is_function("casos", "respostas"),
        judges_by_itself,
        _scores(
            "Conta a escolha da ferramenta",
            ([AnsweredCase(PRICE, [PRICE])], 1, 1),
            ([AnsweredCase(PRICE, [Call("pedir_pizza", PRICE.arguments)])], 0, 0),
            ([AnsweredCase(HOURS, [])], 0, 0),
            ([AnsweredCase(ORDER, [ORDER, ORDER])], 0, 0),
            ([AnsweredCase(PRICE, [PRICE, ORDER])], 0, 0),
        ),
        _scores(
            "Confere os argumentos",
            ([AnsweredCase(ORDER, [changed(ORDER, quantidade=20)])], 1, 0),
            ([AnsweredCase(ORDER, [changed(ORDER, quantidade="2")])], 1, 0),
            ([AnsweredCase(PRICE, [changed(PRICE, tamanho="Media")])], 1, 0),
            ([AnsweredCase(ORDER, [changed(ORDER, quantidade=None)])], 1, 0),
            ([AnsweredCase(PRICE, [changed(PRICE, borda="catupiry")])], 1, 0),
            ([AnsweredCase(PRICE, [_SWAPPED])], 1, 0),
            ([AnsweredCase(PRICE, [Call("ver_preco", {})])], 1, 0),
            ([AnsweredCase(PRICE, [_REORDERED])], 1, 1),
        ),
        _scores(
            "Conta os casos de não chamar nada",
            ([AnsweredCase(None, [])], 1, 1),
            ([AnsweredCase(None, [HOURS])], 0, 0),
        ),
        _scores(
            "Devolve frações do total de casos",
            (
                [
                    AnsweredCase(PRICE, [changed(PRICE, sabor="atum")]),
                    AnsweredCase(HOURS, []),
                    AnsweredCase(None, []),
                ],
                2 / 3,
                1 / 3,
            ),
            (
                [
                    AnsweredCase(None, []),
                    AnsweredCase(HOURS, [HOURS]),
                    AnsweredCase(HOURS, [HOURS]),
                    AnsweredCase(HOURS, []),
                    AnsweredCase(None, []),
                ],
                0.8,
                0.8,
            ),
        ),
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Comece dois contadores em zero, antes do `for`. No fim, divida cada um por `len(casos)`.",
        "Só olhe os argumentos se a escolha estiver certa. Se a lista de chamadas estiver vazia, "
        "não há argumento para errar.",
        "Dois dicionários são `==` quando têm as mesmas chaves e valores, em qualquer ordem.",
    ],
    why="O acerto completo depende da escolha, então nunca passa dela. A distância entre os dois "
    "números diz onde mexer: na descrição da ferramenta ou na dos parâmetros.",
)
