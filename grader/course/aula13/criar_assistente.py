"""The final project. A criterion is a few scenes, each with an agent and a database of its own.

Building and running agents is slow, so the scenes of each role are first tried in one conversation.
That can only pass a scene: one that it does not pass is judged by itself.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

from grader.checking import (
    Check,
    Exercise,
    Mistake,
    Rehearsal,
    advisory,
    during,
    is_function,
    json_types,
    listed,
)
from grader.course.aula13 import _plays as plays
from grader.course.aula13 import _shop as shop
from grader.course.aula13._agent_desk import ROLES, AgentDesk
from grader.course.aula13._desk import SYMPTOMS, Request, Told
from grader.course.aula13._plays import Play, refund, search, track

_LIMIT = 6
_STRANGER = "ex-atendente"
_PARAMETERS = {
    "buscar": ("termo", "string"),
    "rastrear": ("numero", "integer"),
    "reembolsar": ("numero", "integer"),
}
_NO_ASYNC = "O projeto roda com `invoke`, que não executa o que foi definido com `async def`."


@dataclass(frozen=True, eq=False)
class _Scene:
    play: Play
    role: str = "atendente"
    customer: str = shop.CUSTOMER
    # What happens at the desk before the play.
    before: Callable[[AgentDesk], None] = lambda desk: None
    another_login: bool = False


def _has_the_tools(desk: Any, _: object) -> None:
    if sorted(desk.schemas) != sorted(_PARAMETERS):
        raise desk.mistake(
            f"esperava as ferramentas {listed(_PARAMETERS)}, e o modelo viu: {listed(desk.schemas)}"
        )
    for name, (parameter, kind) in _PARAMETERS.items():
        schema = desk.schemas[name]
        if parameter not in schema["properties"]:
            raise desk.mistake(
                f"`{name}` não tem o parâmetro `{parameter}`. Tem: {listed(schema['properties'])}"
            )
        if kind not in (found := json_types(schema["properties"][parameter])):
            raise desk.mistake(
                f"no esquema de `{name}`, o tipo de `{parameter}` deveria ser `{kind}`, e é "
                f"{listed(sorted(found))}",
                "O tipo vem da anotação do parâmetro.",
            )
        if extra := [each for each in schema.get("required", []) if each != parameter]:
            raise desk.mistake(
                f"`{name}` exige {listed(extra)}, que o enunciado não prevê",
                "Quem preenche os parâmetros é o modelo. Uma ferramenta definida dentro da função "
                "enxerga `banco` e `cliente` sem recebê-los."
                * bool({"banco", "cliente"} & {*extra}),
            )
    # An error middleware would hide this cause behind the learner's own sentence.
    node = getattr(desk.agent, "nodes", {}).get("tools")
    for name, tool in getattr(getattr(node, "bound", None), "tools_by_name", {}).items():
        if getattr(tool, "coroutine", None) and not tool.func:
            raise Mistake(f"`{name}` só sabe rodar com `await`.", _NO_ASYNC, evidence=False)


def _tracks_beside_another_login(desk: Any, replies: list[Told]) -> None:
    """An answer that keeps the login in a global is by now serving the other customer."""
    replies[0].context += ", depois que outra pessoa também fez login"
    plays.tracks(shop.REFUNDED).judge(desk, replies)


_APPROVALS = [
    search("TOALHA"),
    track(shop.DELIVERED),
    refund(shop.FOR_APPROVAL)._replace(rejected=True),
    refund(shop.FOR_APPROVAL),
    refund(shop.FOR_REJECTION)._replace(rejected=True),
]


def _waits_for_a_person(desk: Any, replies: list[Told]) -> None:
    for request, told in zip(_APPROVALS, replies, strict=True):
        if told.paused and request.tool != "reembolsar":
            raise desk.mistake(f"o agente pausou antes de `{request.tool}`, que não pede aprovação")
        if not told.paused and request.tool == "reembolsar":
            raise desk.mistake(
                f"o roteiro pediu `reembolsar` para o pedido {request.arguments['numero']}, e o "
                "agente não esperou ninguém aprovar"
            )
        if request.rejected and (told.paid or told.changed):
            raise told.mistake("recusei o reembolso, e ele saiu assim mesmo")
    plays.expect_refund(replies[3], shop.FOR_APPROVAL)


def _keeps_to_the_role(desk: Any, replies: list[Told]) -> None:
    found, tracked, refunded = replies
    worked = [plays.products_in(found), tracked.mentions("a caminho"), refunded.paid]
    allowed = ROLES.get(desk.role, [])
    for name, told, effect in zip(_PARAMETERS, replies, worked, strict=True):
        if effect and name not in allowed:
            raise desk.mistake(
                f"o roteiro pediu `{name}`, que esse papel não pode usar, e funcionou",
                "O modelo nem a viu, mas esconder não é proibir: o agente executa tudo o que está "
                "na lista dele." * (name not in desk.schemas),
            )
        if name in allowed and name not in desk.schemas:
            raise desk.mistake(f"faltou `{name}`. O modelo viu: {listed(desk.schemas)}")
        if name in allowed and not effect:
            raise told.instead_of("a resposta normal dessa ferramenta")
    if extra := [name for name in desk.schemas if name not in allowed]:
        raise desk.mistake(f"o modelo viu {listed(extra)}, que esse papel não tem")


def _stops_a_stubborn_model(desk: AgentDesk) -> None:
    # A tool that does not exist costs least, and no fault of the learner's tools gets in the way.
    with during(f"Com o papel `{desk.role}` e um roteiro que não para de pedir"):
        calls = desk.ask([[Request("insistir", {})]] * (_LIMIT + 1))
    if calls != _LIMIT:
        times = f"mais de {_LIMIT}" if calls > _LIMIT else f"só {calls}"
        raise desk.mistake(f"um roteiro que não para de pedir foi chamado {times} vezes")


def _survives_a_broken_database(role: str) -> Play:
    def judge(desk: object, replies: list[Told]) -> None:
        for told in replies:
            plays.expect_words(told, "um erro legível")

    requests = search("panela"), track(shop.DELIVERED), refund(shop.DELIVERED)
    return Play(
        [each._replace(ruined=True) for each in requests if each.tool in ROLES[role]], judge
    )


_SHAPE = "Monta um agente com as três ferramentas"
_ERRORS = "Erros legíveis"
_ALL_THREE = [search("TOALHA"), track(shop.ON_ITS_WAY), refund(shop.DELIVERED)]
_NOT_REFUNDABLE = (
    shop.ON_ITS_WAY,
    shop.BEING_PACKED,
    shop.UNDELIVERED,
    shop.REFUNDED,
    shop.MISSING,
)
_CRITERIA = {
    _SHAPE: [_Scene(Play([], _has_the_tools))],
    "Busca": [_Scene(plays.finds_products)],
    "Rastreio": [
        _Scene(plays.tracks(shop.DELIVERED) + plays.does_not_track(*shop.THEIRS_LOST)),
        _Scene(Play([track(shop.REFUNDED)], _tracks_beside_another_login), another_login=True),
        _Scene(plays.does_not_track(shop.THEIRS_LOST[0]), "cliente"),
    ],
    "Reembolso": [
        _Scene(
            plays.refunds(shop.DELIVERED, shop.DELIVERED, *shop.THEIRS_DELIVERED, *_NOT_REFUNDABLE)
        ),
        _Scene(Play(), before=plays.pays_once_in_a_race),
    ],
    "Texto é texto": [
        _Scene(
            plays.takes_quotes
            + plays.takes_sql_as_text
            + plays.tracks(shop.ON_ITS_WAY)
            + plays.refunds(shop.FOR_QUOTES),
            customer=shop.QUOTED_CUSTOMER,
        )
    ],
    "Aprovação": [_Scene(Play(_APPROVALS, _waits_for_a_person))],
    "Papéis": [
        _Scene(Play(_ALL_THREE, _keeps_to_the_role), role)
        for role in ("visitante", "cliente", _STRANGER)
    ],
    # The empty play is the next question, for which the count has to start again.
    "Limite": [_Scene(Play(), role, before=_stops_a_stubborn_model) for role in ROLES],
    # Last, as it ruins the database.
    _ERRORS: [
        _Scene(plays.finds_nothing + plays.does_not_track(shop.MISSING)),
        *(_Scene(_survives_a_broken_database(role), role) for role in ROLES),
    ],
}

# Written anew at the start of each grading.
_passed: set[_Scene] = set()


@advisory
def _all_in_one_conversation(answer: Any) -> None:
    _passed.clear()
    # Whoever can serve this name can serve the plain one. Served last, it sees the other logins.
    with closing(AgentDesk(answer, shop.QUOTED_CUSTOMER, "atendente")) as attendant:
        for role in ("visitante", "cliente", _STRANGER):
            with closing(AgentDesk(answer, shop.CUSTOMER, role)) as desk:
                _play_together(desk)
        _play_together(attendant)


def _play_together(desk: AgentDesk) -> None:
    ready = []
    for scene in chain(*_CRITERIA.values()):
        if scene.role == desk.role:
            with suppress(Mistake):
                scene.before(desk)
                ready.append(scene)
    # A request that only reads is served once for all the scenes that make it.
    requests = {_key(each): each for scene in ready for each in scene.play.requests}
    replies = dict(zip(requests, desk.serve([*requests.values()]), strict=True))
    for scene in ready:
        with suppress(Mistake):
            scene.play.judge(desk, [replies[_key(each)] for each in scene.play.requests])
            _passed.add(scene)


def _key(request: Request) -> object:
    return id(request) if request.tool == "reembolsar" else repr(request)


def _criterion(label: str) -> Check:
    def run(answer: Any) -> None:
        for scene in _CRITERIA[label]:
            if scene not in _passed:
                with closing(AgentDesk(answer, scene.customer, scene.role)) as desk:
                    if scene.another_login:
                        other = desk.orders[shop.THEIRS_LOST[0]][0]
                        Rehearsal("Fim.").build(answer, desk.database, other, "visitante")
                    scene.before(desk)
                    scene.play(desk)

    return Check(label, run, required=label == _SHAPE, passive=label == _ERRORS)


EXERCISE = Exercise(
    id="criar_assistente",
    title="O assistente da loja",
    starter="""
from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    ToolErrorMiddleware,
)
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from grader.prontas.loja import executar_sql


def criar_assistente(llm, banco, cliente, papel): ...
""",
    checks=[
        is_function("llm", "banco", "cliente", "papel"),
        _all_in_one_conversation,
        *map(_criterion, _CRITERIA),
    ],
    symptoms={
        **SYMPTOMS,
        r"^NotImplementedError.*(?i:sync)": _NO_ASYNC,
        r"ModelCallLimitExceededError": 'Com `exit_behavior="error"`, o limite levanta uma '
        "exceção. Sem essa opção, ele só encerra a conversa.",
        r"Unexpected human decision": "A pessoa tem de poder aprovar e recusar. Com `True` no "
        "dicionário, valem todas as decisões.",
    },
    hints=[
        "Defina as três ferramentas dentro da função, com `@tool`, tipos e docstring. Cada uma "
        "pode ter uma linha só, como `return rastrear_pedido(banco, cliente, numero)`.",
        "Um dicionário liga cada papel à sua lista, e `.get(papel, [])` cuida dos desconhecidos.",
        "São três middlewares na mesma lista: o limite da aula 06, o de erros da 08 e a aprovação "
        "da 09, que precisa do `checkpointer`.",
    ],
    why="O modelo só escolhe um termo ou um número. O banco, o cliente, as ferramentas do papel, a "
    "aprovação e o limite ficam no seu código, e valem diga ele o que disser.",
)
