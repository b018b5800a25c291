from typing import Any

from grader.checking import Exercise, Mistake, alias, criterion, is_function, on_one_run, show
from grader.course.aula20 import _database, _routes
from grader.course.aula20._database import ScratchDatabase
from grader.course.aula20._routes import (
    ATTENDANTS,
    TRAINEE,
    Post,
    WebApp,
    expect_body,
    expect_off_the_loop,
    expect_owner,
)
from grader.course.aula20._scripts import DECIDED, INTERNAL_NOTE

_GIL, _IARA = ATTENDANTS
_DECISIONS = "SELECT pausa, quem FROM decisoes"


def _decision(customer: str, pause: str, user: str, approve: bool = True) -> Post:
    return Post(f"/aprovacoes/{customer}/{pause}", {"aprovar": approve}, user)


class _Queue(WebApp):
    def __init__(self, answer: Any) -> None:
        self._database = ScratchDatabase()
        super().__init__(answer, self._database.path)
        self.noted: set[tuple[str, str]] = set()
        # A pause's id changes from run to run, and says nothing to the learner.
        self._labels: dict[str, str] = {}

    def start_over(self) -> None:
        """What an earlier criterion left wrong is not held against the next."""
        self.noted = set((self._database.run(_DECISIONS) or [[]])[0])
        self.agents.before_run = lambda: None

    def pause(self, customer: str, actions: int) -> str:
        pause = self.agents.pause(customer, actions)
        self._labels[pause] = f"id da pausa de {customer}"
        alias(pause, self._labels[pause])
        return pause

    def decides(self, customer: str, actions: int, user: str, approve: bool) -> None:
        verb = "aprovou" if approve else "recusou"
        context = f"Quando `{user}` {verb} a pausa de `{customer}`, com {actions} ações"
        pause = self.pause(customer, actions)
        writable: list[bool] = []
        self.agents.before_run = lambda: writable.append(self._database.run() is not None)
        response = self.expect(200, context, _decision(customer, pause, user, approve))
        run = self.only_run(context)
        expect_owner(run, customer, context)
        results = [each.text for each in self.agents.messages(customer) if each.type == "tool"]
        if len(results) != actions:
            raise Mistake(f"{context}, o agente rodou, mas as ações ficaram sem decisão.")
        if (ran := results.count(INTERNAL_NOTE)) != actions * approve:
            raise Mistake(f"{context}, deviam executar {actions * approve}, e executaram {ran}.")
        expect_body(response, {"resposta": DECIDED}, context)
        expect_off_the_loop(run)
        if not all(writable):
            raise Mistake(
                f"{context}, o agente foi retomado com uma transação aberta. A ferramenta "
                "`reembolsar`, que grava no mesmo banco, ficaria trancada do lado de fora."
            )
        self.noted.add((pause, user))
        self.audit(context)

    def refuses(self, status: int, context: str, post: Post) -> None:
        self.expect(status, context, post)
        self.audit(context)

    def audit(self, context: str) -> None:
        if (rows := set(self._database.read(context, _DECISIONS)[0])) != self.noted:
            owed, found = (
                show(sorted((tuple(self._labels.get(v, v) for v in row) for row in each), key=str))
                for each in (self.noted, rows)
            )
            raise Mistake(f"{context}, `decisoes` devia ficar com {owed}, e ficou com {found}.")


@criterion("Cumpre e anota a decisão, para cada ação da pausa")
def _decides(queue: _Queue) -> None:
    queue.start_over()
    queue.decides("dora", 2, _GIL, approve=True)
    queue.decides("edu", 3, _IARA, approve=False)


@criterion("Só um atendente decide, e nunca o próprio caso", passive=True)
def _guards_the_door(queue: _Queue) -> None:
    queue.start_over()
    for status, context, customer, user in [
        (401, "Sem login", "hugo", ""),
        (403, "Quando o cliente `edu` aprovou a pausa de `hugo`", "hugo", "edu"),
        (403, "Quando alguém com o papel `estagiário` aprovou uma pausa", "hugo", TRAINEE),
        (403, f"Quando o atendente `{_GIL}` aprovou a própria pausa", _GIL, _GIL),
    ]:
        queue.refuses(status, context, _decision(customer, queue.pause(customer, 2), user))


@criterion("Só decide a pausa que está esperando nessa conversa", passive=True)
def _matches_the_pause(queue: _Queue) -> None:
    queue.start_over()
    queue.pause("nara", 2)
    other = queue.pause("otto", 1)
    context = "Com `nara` esperando, e o `id` de uma pausa que não é a dela"
    queue.refuses(409, context, _decision("nara", other, _GIL))
    queue.refuses(409, "Numa conversa sem nenhuma pausa", _decision("lia", other, _GIL))


@criterion("De duas decisões simultâneas, cumpre uma")
def _survives_a_race(queue: _Queue) -> None:
    from grader.course.aula13._race import reads_before_writes

    context = "Quando dois atendentes aprovaram a mesma pausa ao mesmo tempo"
    queue.start_over()
    pause = queue.pause("flora", 1)
    with reads_before_writes() as race:
        queue.agents.after_reading, queue.agents.before_run = race.enter, race.meet
        responses = queue.send(context, *(_decision("flora", pause, u) for u in ATTENDANTS))
    codes = [each.status_code for each in responses]
    # Two calls ran, so the latest one's line would prove nothing.
    if (resumed := len(queue.agents.runs)) != 1 or sorted(codes) != [200, 409]:
        raise Mistake(
            f"{context}, esperava uma retomada do agente e os códigos `[200, 409]`. "
            f"Retomadas: {resumed}. Códigos: {show(sorted(codes))}.",
            evidence=False,
        )
    queue.noted.add((pause, ATTENDANTS[codes.index(200)]))
    try:
        queue.audit(context)
    except Mistake:
        raise Mistake(
            f"{context}, `decisoes` não ficou só com a pausa e o nome de quem recebeu o 200.",
            evidence=False,
        ) from None


EXERCISE = Exercise(
    id="rota_de_aprovacao",
    title="Aprovar pela web, uma vez só",
    starter="""
import sqlite3
from contextlib import closing
from typing import Annotated

from fastapi import Depends, HTTPException
from langgraph.types import Command
from pydantic import BaseModel


def rota_de_aprovacao(app, banco, agente_de, logado): ...
""",
    checks=[
        is_function("app", "banco", "agente_de", "logado"),
        *on_one_run(_Queue, _decides, _guards_the_door, _matches_the_pause, _survives_a_race),
    ],
    symptoms={
        **_database.SYMPTOMS,
        **_routes.SYMPTOMS,
        r"Number of human decisions": "A lista de decisões precisa de um item para cada ação em "
        '`.value["action_requests"]`.',
        r"SQLite objects created in a thread": "Cada pedido pode rodar numa thread diferente, e "
        "uma conexão só serve à que a abriu. Abra-a dentro da rota.",
    },
    hints=[
        "Parta do exercício 2: uma classe para o corpo, e a rota com `cliente`, `pausa`, o corpo e "
        "o `usuario` nos parâmetros.",
        "A ordem é: conferir quem decide, conferir a pausa com `get_state`, anotar e só então "
        "retomar. Anotar antes de conferir deixaria rastro de uma decisão recusada.",
        "Dois cliques juntos passam pelo `get_state`. Quem desempata é o `INSERT OR IGNORE` em "
        "`decisoes`, como no webhook: `rowcount` 0 é 409.",
    ],
    why="O `id` barra o clique atrasado, e a chave primária, o simultâneo. A anotação é gravada "
    "antes de retomar, porque reembolso não se desfaz com a transação, e o banco não pode ficar "
    "preso enquanto a ferramenta precisa dele.",
)
