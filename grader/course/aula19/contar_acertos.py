import copy
import sqlite3
from collections.abc import Sequence
from typing import Any

from grader.checking import (
    Check,
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    expect,
    is_function,
    show,
)

Payment = tuple[int, float]
# What one run of the agent does, in order.
Steps = Sequence[Payment | Exception]
_POT, _HAT = (1001, 42.5), (1005, 95.0)
_QUESTION = "Quero devolver o que comprei."


def _told(steps: Steps) -> str:
    said = [
        f"levanta `{type(step).__name__}`" if isinstance(step, Exception) else f"paga `{step}`"
        for step in steps
    ]
    return " e ".join(said) or "não paga nada"


def _counts(label: str, *rounds: tuple[list[Payment], list[Steps], int]) -> Check:
    """Each round holds the payments that the case expects, the runs, and how many are right."""

    @criterion(label)
    def check(answer: Any) -> None:
        for each in rounds:
            _play(answer, *each)

    return check


def _play(answer: Any, expected: list[Payment], runs: list[Steps], hits: int) -> None:
    from grader.prontas.loja_testada import reembolsos

    # Noted rather than raised, since the answer has to swallow the agent's exceptions.
    faults: list[str] = []
    started: list[None] = []

    def agir(banco: Any = None, pergunta: object = None) -> str:
        started.append(None)
        if not isinstance(banco, sqlite3.Connection) or pergunta != _QUESTION:
            faults.append(
                "`agir` devia receber um banco e a pergunta do caso, e recebeu "
                f"{type(banco).__name__} e {show(pergunta)}"
            )
            return ""
        if left := reembolsos(banco):
            faults.append(f"a execução {len(started)} recebeu um banco que já tinha {show(left)}")
        for step in runs[(len(started) - 1) % len(runs)]:
            if isinstance(step, Exception):
                raise copy.copy(step)
            banco.execute("INSERT INTO reembolsos VALUES (?, ?)", step)
        return "Pronto, resolvi."

    context = f"Com `vezes={len(runs)}`, um caso que espera `{expected}` e um agente que " + (
        "; na vez seguinte, ".join(map(_told, runs))
    )
    with during(context):
        received = call(answer, {"pergunta": _QUESTION, "reembolsos": [*expected]}, agir, len(runs))
    if len(started) != len(runs):
        faults.append(f"o número de chamadas a `agir` foi {len(started)}")
    if faults:
        raise Mistake(f"{context}, {faults[0]}.")
    expect(received, hits, context)


EXERCISE = Exercise(
    id="contar_acertos",
    title="Julgar várias execuções pelo estado final",
    starter="""
from grader.prontas.loja_testada import criar_banco, reembolsos


def contar_acertos(caso, agir, vezes):
    banco = criar_banco()
    acertos = 0
    for _ in range(vezes):
        agir(banco, caso["pergunta"])
        if all(par in reembolsos(banco) for par in caso["reembolsos"]):
            acertos += 1
    return acertos
""",
    checks=[
        is_function("caso", "agir", "vezes"),
        _counts(
            "Dá um banco novo a cada execução",
            ([_POT], [[_POT], [], [_POT]], 2),
            ([_POT], [[], [_POT]], 1),
        ),
        _counts(
            "Exige os reembolsos do caso, nem mais nem menos",
            ([_HAT, _POT], [[_HAT, _POT]], 1),
            ([_POT, _HAT], [[_HAT, _POT]], 1),
            ([_POT, _HAT], [[_POT]], 0),
            ([_POT, _HAT], [[_POT, _POT]], 0),
            ([_POT], [[_POT, _HAT]], 0),
            ([_POT], [[_POT, _POT]], 0),
            ([_POT], [[(1001, 425.0)]], 0),
            ([_POT], [[(1005, 42.5)]], 0),
            ([], [[_HAT]], 0),
            ([], [[]], 1),
        ),
        _counts(
            "Conta uma exceção como erro e continua",
            ([_POT], [[TimeoutError("O modelo não respondeu.")], [_POT]], 1),
            ([_POT], [[_POT, KeyError("messages")]], 0),
            ([], [[RuntimeError("O serviço caiu.")]], 0),
        ),
    ],
    hints=[
        "O que a segunda execução encontra no banco? E o que `all` responde se o agente pagar um "
        "pedido a mais?",
        "`reembolsos(banco)` já vem em ordem, e a lista do caso pode não vir: use `sorted`. Um "
        "`set` esconderia o pagamento em dobro.",
        "Ponha a chamada a `agir` num `try`. No `except`, `continue` pula para a próxima volta.",
    ],
    why="Com um banco novo, nenhuma execução herda o acerto da anterior. A igualdade reprova o que "
    "sobra, e a queda conta como erro: senão, um agente fora do ar acertaria todos os casos de "
    "não pagar nada.",
)
