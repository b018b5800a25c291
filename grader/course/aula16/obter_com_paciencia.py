from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.checking import Crash, Exercise, Mistake, expect, is_function, show
from grader.course.aula16._feira import SYMPTOMS, FeiraRun, at_the_feira, facing, no_real_sleep

if TYPE_CHECKING:
    from grader.prontas.feira import Falha

_PATH, _DATA = "/saldo", {"centavos": 81250}
_JITTER = 0.5


def _expect(run: FeiraRun, faults: Sequence["Falha"], waits: Sequence[int]) -> None:
    """One attempt more than there are `waits`. It gives up if that one fails too."""
    import httpx

    run.feira.rotas[_PATH] = _DATA
    context, gives_up = facing(faults), len(faults) > len(waits)
    crash = received = None
    try:
        with no_real_sleep():
            received = run.result(context, _PATH, run.feira.dormir, faults=faults)
    except Crash as raised:
        if not isinstance(raised.error, httpx.HTTPError):
            raise
        crash = raised
    slept = run.waits()
    for attempt, (owed, wait) in enumerate(zip(waits, slept[:-1], strict=False), 1):
        if not -1e-6 <= wait - owed <= _JITTER + 1e-6:
            raise Mistake(
                f"{context}, a espera depois da {attempt}ª tentativa devia ser de {owed} s.\n"
                + run.story()
            )
    if crash and not gives_up:
        crash.seen += f"\n{run.story()}"
        if 0 < len(slept) <= len(faults):
            crash.seen += " Ainda não era hora de desistir."
        raise crash
    run.expect_requests(len(waits) + 1, context)
    if abs(run.feira.relogio - sum(slept[:-1])) > 1e-6:
        when = "depois da última" if slept[-1] else "antes da primeira"
        raise Mistake(f"{context}, sua função dormiu à toa, {when} tentativa.\n{run.story()}")
    if not gives_up:
        expect(received, _DATA, context)
    elif not crash:
        raise Mistake(f"{context}, esperava uma exceção do `httpx` e recebi {show(received)}.")


@at_the_feira("Insiste nas falhas passageiras, esperando cada vez mais")
def _insists(run: FeiraRun) -> None:
    _expect(run, [], [])
    _expect(run, [500, "queda", 429], [1, 2, 4])
    _expect(run, ["demora", 507], [1, 2])


@at_the_feira("Obedece ao `Retry-After`, até 30 segundos")
def _obeys(run: FeiraRun) -> None:
    _expect(run, [(429, 7), 504, (503, 30)], [7, 2, 30])
    _expect(run, [(429, 31)], [])


@at_the_feira("Não repete o que não tem conserto", passive=True)
def _refrains(run: FeiraRun) -> None:
    for status in (400, 401, 404):
        _expect(run, [status], [])


@at_the_feira("Desiste na quarta tentativa")
def _gives_up(run: FeiraRun) -> None:
    _expect(run, [503] * 9, [1, 2, 4])
    _expect(run, [502, 503, (429, 1), "queda"], [1, 2, 1])


EXERCISE = Exercise(
    id="obter_com_paciencia",
    title="Insistir na hora certa",
    starter="""
import httpx


def obter_com_paciencia(api, caminho, dormir):
    for tentativa in range(4):
        try:
            return api.get(caminho).raise_for_status().json()
        except httpx.HTTPError:
            dormir(1)
    return None
""",
    checks=[is_function("api", "caminho", "dormir"), _insists, _obeys, _refrains, _gives_up],
    symptoms=SYMPTOMS,
    hints=[
        "Use dois `except`: em `httpx.HTTPStatusError` há uma resposta para olhar, a "
        "`erro.response`; em `httpx.TransportError`, não. Um `raise` sozinho levanta de novo a "
        "exceção que o `except` apanhou.",
        "Comece cada volta com `espera = 2**tentativa` e termine-a com `dormir(espera)`. No meio, "
        'troque a espera por `int(erro.response.headers.get("Retry-After", espera))`.',
        "São três os motivos para o `raise`: o código não é 429 nem de 500 para cima, a espera "
        "passa de 30, ou `tentativa == 3`.",
    ],
    why="Cada falha passa por três perguntas: pode dar certo depois, quanto esperar, e ainda vale "
    "a pena? Em produção, `dormir` é `time.sleep`; no teste, é uma função que só toma nota.",
)
