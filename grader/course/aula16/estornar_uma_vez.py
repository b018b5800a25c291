import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.checking import Exercise, Mistake, as_after_a_restart, expect, is_function, show
from grader.course.aula16._feira import SYMPTOMS, FeiraRun, at_the_feira, facing, no_real_sleep
from grader.course.aula16._forgetting import forgotten_afterwards

if TYPE_CHECKING:
    from grader.prontas.feira import Falha

_CENTS = 4250
_NO_KEY = "Chegou requisição sem o cabeçalho `Idempotency-Key`, e sem ele a Feira paga de novo."
_NEW_KEY = "A chave mudou de uma requisição para outra. Para a Feira, chave nova é estorno novo."


def _refund(
    run: FeiraRun, context: str, order: int, item: int, cents: int, faults: Sequence["Falha"] = ()
) -> object:
    with no_real_sleep():
        return run.result(context, order, item, cents, run.feira.dormir, faults=faults)


def _keys(run: FeiraRun) -> list[str | None]:
    return [each.chave for each in run.feira.atendimentos]


def _expect_timeless(key: str) -> None:
    """The calls of a check are too close together for a date in the key to change."""
    stamps = map(time.strftime, ("%Y-%m-%d", "%Y%m%d", "%d/%m/%Y", "%d-%m-%Y", "%d%m%Y"))
    if any(stamp in key for stamp in (*stamps, str(int(time.time()))[:8])):
        raise Mistake(
            "A chave traz a data ou a hora. Se a função for chamada de novo amanhã, a chave será "
            "outra, e o item será pago duas vezes.",
            evidence=False,
        )


def _expect_one_payment(run: FeiraRun, order: int, context: str, keys: list[str | None]) -> None:
    paid = [each["centavos"] for each in run.feira.estornos if each["pedido"] == order]
    if len(paid) > 1:
        seen = f"{context}, o mesmo item foi pago {len(paid)} vezes."
        raise Mistake(seen, _NEW_KEY if all(keys) else _NO_KEY)
    if not paid:
        raise Mistake(f"{context}, nenhum estorno do pedido {order} saiu.\n{run.story()}")
    if paid != [_CENTS]:
        raise Mistake(f"{context}, o estorno era de {_CENTS} centavos, e saiu um de {paid[0]}.")


def _expect(
    run: FeiraRun, order: int, faults: Sequence["Falha"], attempts: int, verdict: str
) -> None:
    context = facing(faults)
    received = _refund(run, context, order, 1, _CENTS, faults)
    if verdict == "pago":
        _expect_one_payment(run, order, context, _keys(run))
    run.expect_requests(attempts, context)
    if not all(run.waits()[:-1]):
        raise Mistake(f"{context}, sua função repetiu sem esperar.\n{run.story()}")
    if verdict == "pago" and received in ("recusado", "incerto"):
        raise Mistake(
            f"{context}, recebi {show(received)}, mas a Feira deu o recibo. Esperava `'pago'`.\n"
            + run.story()
        )
    if received == "recusado" and any(each["pedido"] == order for each in run.feira.estornos):
        raise Mistake(
            f"{context}, recebi `'recusado'`, mas o dinheiro saiu na tentativa que ficou sem "
            f"resposta. Esperava {show(verdict)}."
        )
    expect(received, verdict, context)


@at_the_feira("Paga uma vez só, mesmo quando a resposta se perde")
def _retries(run: FeiraRun) -> None:
    _expect(run, 2001, [], 1, "pago")
    _expect(run, 2002, ["demora"], 2, "pago")
    _expect(run, 2003, ["queda", 504], 3, "pago")


@at_the_feira("Um estorno por item, nem mais nem menos")
def _one_key_for_each(run: FeiraRun) -> None:
    keys = []
    with forgotten_afterwards(run.answer):
        for cents, context in (
            (_CENTS, "Com a Feira funcionando"),
            (_CENTS, "Com a função chamada duas vezes para o mesmo item"),
            (_CENTS + 50, "Com a função chamada de novo para o mesmo item, com outro valor"),
        ):
            received = _refund(run, context, 101, 12, cents)
            keys += _keys(run)
            _expect_one_payment(run, 101, context, keys)
            expect(received, "pago" if cents == _CENTS else "recusado", context)
    _expect_timeless(keys[0] or "")
    with forgotten_afterwards(run.answer), as_after_a_restart(run.answer):
        context = "Com a função chamada de novo para o mesmo item, como depois de um reinício"
        _refund(run, context, 101, 12, _CENTS)
        _expect_one_payment(run, 101, context, keys + _keys(run))
    used = dict.fromkeys(keys, "item 12 do pedido 101")
    # Written with no separator, one of the last two has the first one's key.
    for order, item in ((101, 13), (102, 12), (1011, 2), (2101, 1)):
        context = f"Com o item {item} do pedido {order}, que ainda não foi estornado"
        before = len(run.feira.estornos)
        _refund(run, context, order, item, _CENTS)
        paid = run.feira.estornos[before:]
        if paid != [{"pedido": order, "centavos": _CENTS}]:
            key = next((each for each in _keys(run) if each and each in used), None)
            outcome = f"saiu {show(paid)}" if paid else "nenhum saiu"
            raise Mistake(
                f"{context}, esperava um estorno novo, e {outcome}.",
                f"A chave, {show(key)}, é a de um estorno anterior: {used[key]}." if key else "",
            )
        used |= dict.fromkeys(_keys(run), f"item {item} do pedido {order}")


@at_the_feira("Só diz `recusado` quando tem certeza")
def _admits_doubt(run: FeiraRun) -> None:
    _expect(run, 2004, [422], 1, "recusado")
    _expect(run, 2005, [403], 1, "recusado")
    _expect(run, 2006, ["demora", 401], 2, "incerto")
    _expect(run, 2007, [503, 400], 2, "incerto")
    _expect(run, 2008, [504, 500, "queda"], 3, "incerto")


EXERCISE = Exercise(
    id="estornar_uma_vez",
    title="Repetir um pagamento sem pagar duas vezes",
    starter="""
import httpx


def estornar_uma_vez(api, pedido, item, centavos, dormir):
    # Escreva aqui.
    ...
""",
    checks=[
        is_function("api", "pedido", "item", "centavos", "dormir"),
        _retries,
        _one_key_for_each,
        _admits_doubt,
    ],
    symptoms=SYMPTOMS,
    hints=[
        "Comece pela chave. O que é igual em todas as repetições de um estorno e diferente entre "
        "dois estornos legítimos? Nem um sorteio nem o valor servem.",
        "Monte-a com o pedido e o item, com um separador entre eles. Depois, um `for` de três "
        "voltas, com o `api.post` num `try` que apanha `httpx.TransportError`.",
        "`resposta.is_success` encerra com `pago`. `resposta.is_client_error` também encerra, mas "
        "só vale `recusado` na primeira volta: nas outras, uma anterior pode ter pago.",
    ],
    why="A chave sai do que o estorno é, e não de quando foi pedido. Por isso vale para o seu "
    "laço, para o modelo que pede de novo e para o programa que reinicia no meio.",
)
