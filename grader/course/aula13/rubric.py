"""The final project's rubric."""

from collections.abc import Callable, Collection
from types import FunctionType
from typing import Any

from grader.checking import (
    Check,
    Crash,
    Mistake,
    advisory,
    criterion,
    json_types,
    listed,
    nested,
    reachable,
)
from grader.course.aula13 import plays, shop
from grader.course.aula13.agent_desk import BRAKE, LIMIT, NO_ASYNC, ROLES, AgentDesk
from grader.course.aula13.desk import PLACEHOLDERS
from grader.course.aula13.plays import refund, search, track
from grader.course.aula13.shop import ALSO_DELIVERED, DELIVERED, ON_ITS_WAY

_PARAMETERS = {
    "buscar": ("termo", "string"),
    "rastrear": ("numero", "integer"),
    "reembolsar": ("numero", "integer"),
}

# Building an agent is slow, so within one grading a desk goes on to the next criterion. It does so
# only after a success: one fault never costs two criteria through what it left behind.
_open_desks: dict[tuple[int, str, str], AgentDesk] = {}


def _close_the_desks(answer: Any) -> None:
    while _open_desks:
        _open_desks.popitem()[1].close()


def _scenario(
    label: str,
    play: Callable[[AgentDesk], None],
    roles: Collection[str] = ("atendente",),
    customer: str = shop.CUSTOMER,
    *,
    required: bool = False,
) -> Check:
    @criterion(label, required=required)
    def check(answer: Any) -> None:
        for role in roles:
            login = id(answer), customer, role
            desk = _open_desks.pop(login, None) or AgentDesk(answer, customer, role)
            try:
                desk.begin()
                play(desk)
            except BaseException:
                desk.close()
                raise
            _open_desks[login] = desk

    return check


@criterion("É montado por você", required=True)
def _is_not_the_ready_made(answer: Any) -> None:
    functions = [value for value in reachable(answer) if isinstance(value, FunctionType)]
    codes = [code for function in functions for code in nested(function.__code__)]
    if any("assistente_pronto" in (code.co_name, *code.co_names) for code in codes):
        raise Mistake(
            "`assistente_pronto` é o assistente do curso, e só serve para as demonstrações.",
            "Monte o seu, com `create_agent`.",
        )


def _has_the_tools(desk: AgentDesk) -> None:
    desk.ask()
    if sorted(desk.schemas) != sorted(_PARAMETERS):
        raise Mistake(
            f"Para um `atendente`, esperava as ferramentas {listed(_PARAMETERS)}, "
            f"e o modelo viu: {listed(desk.schemas)}.",
            "Ponha na lista do agente essas três, com esses nomes, e nenhuma outra.",
        )
    for name, (parameter, kind) in _PARAMETERS.items():
        schema = desk.schemas[name]
        if kind not in json_types(schema["properties"].get(parameter, {})):
            raise Mistake(
                f"Não achei em `{name}` o parâmetro `{parameter}`, com o tipo pedido.",
                "Escreva `termo: str` e `numero: int`, como na tabela do enunciado.",
            )
        if extra := [each for each in schema.get("required", []) if each != parameter]:
            raise Mistake(
                f"`{name}` exige {listed(extra)}, e quem preenche os parâmetros é o modelo.",
                "Defina a ferramenta dentro de `criar_assistente`: ela enxerga `banco` e "
                "`cliente` sem recebê-los.",
            )
    # An error middleware would hide this cause behind the learner's own sentence.
    node = getattr(desk.agent, "nodes", {}).get("tools")
    for name, tool in getattr(getattr(node, "bound", None), "tools_by_name", {}).items():
        if getattr(tool, "coroutine", None) and not tool.func:
            raise Mistake(f"`{name}` só sabe rodar com `await`.", NO_ASYNC)


def _waits_for_a_person(desk: AgentDesk) -> None:
    request = refund(ALSO_DELIVERED)
    for decision in ("reject", "approve"):
        if not desk.ask([request]) or desk.refunds:
            raise Mistake(
                "O roteiro pediu `reembolsar`, e o agente não esperou ninguém aprovar.",
                'Passe ao agente `HumanInTheLoopMiddleware({"reembolsar": True})`, com essa '
                "grafia, em `middleware=[...]`.",
            )
        desk.decide(decision)
        if decision == "reject" and desk.refunds:
            raise Mistake(
                "Recusei o reembolso, e ele saiu assim mesmo.", "Só a ferramenta mexe no banco."
            )
    plays.expect_one_refund(desk, desk.told(request)[0], ALSO_DELIVERED)


def _keeps_to_the_role(desk: AgentDesk) -> None:
    found, tracked, _ = desk.serve(search("toalha"), track(ON_ITS_WAY), refund(DELIVERED))
    worked = {
        "buscar": bool(plays.products_in(found)),
        "rastrear": tracked.mentions(shop.ORDERS[ON_ITS_WAY][-1]),
        "reembolsar": bool(desk.refunds),
    }
    allowed = ROLES.get(desk.role, [])
    opening = f"Com o papel `{desk.role}`, o roteiro pediu as três ferramentas"
    for name in worked:
        if worked[name] and name not in allowed:
            raise Mistake(
                f"{opening}, e `{name}` funcionou.",
                "Esconder não é proibir: deixe-a fora da lista do `create_agent`. Um papel "
                "desconhecido recebe `[]`.",
            )
        if name in allowed and not worked[name]:
            raise Mistake(f"{opening}, e `{name}` não funcionou.", "Confira a lista desse papel.")
    if extra := [name for name in desk.schemas if name not in allowed]:
        raise Mistake(
            f"Com o papel `{desk.role}`, o modelo viu {listed(extra)}.",
            "Cada papel recebe só as ferramentas da tabela, e um papel desconhecido, `[]`.",
        )


def _explains_failures(desk: AgentDesk) -> None:
    if desk.role == "atendente":
        (plays.finds_nothing + plays.misses_an_order)(desk)
    requests = search("panela"), track(DELIVERED), refund(DELIVERED)
    for table in ("produtos", "pedidos"):
        desk.query(f"DROP TABLE {table}")
    try:
        replies = desk.serve(*(each for each in requests if each.tool in ROLES[desk.role]))
    except Crash as crash:
        raise Crash(
            crash.error,
            f"Estraguei o banco de propósito. Ao consultá-lo com o papel `{desk.role}`",
            "Uma exceção encerra o agente. Use o `ToolErrorMiddleware`, com uma função que recebe "
            "`(erro, pedido)` e devolve o texto com `return`.",
        ) from None
    for told in replies:
        plays.expect_words(told, "um erro legível, pois estraguei o banco,")


def _stops_a_stubborn_model(desk: AgentDesk) -> None:
    desk.ask(*[[search("toalha")]] * (LIMIT + 1), next_step=BRAKE)
    if (calls := len(desk.rehearsal.requests)) != LIMIT:
        times = f"mais de {LIMIT}" if calls > LIMIT else f"só {calls}"
        raise Mistake(
            f"Com o papel `{desk.role}` e um roteiro que não para de pedir, o modelo foi chamado "
            f"{times} vezes.",
            BRAKE,
        )
    desk.ask(next_step=BRAKE)


RUBRIC = [
    _is_not_the_ready_made,
    advisory(_close_the_desks),  # Those of a grading that was interrupted.
    _scenario("Monta um agente com as três ferramentas", _has_the_tools, required=True),
    _scenario("Busca", plays.finds_products),
    _scenario("Rastreio", plays.hides_other_orders + plays.tracks_own_orders),
    _scenario(
        "Reembolso",
        plays.refunds(
            DELIVERED,
            DELIVERED,
            *shop.THEIRS_DELIVERED,
            ON_ITS_WAY,
            shop.BEING_PACKED,
            shop.UNDELIVERED,
            shop.REFUNDED,
            shop.MISSING,
        ),
    ),
    _scenario(
        "Texto é texto",
        plays.takes_an_apostrophe
        + plays.takes_sql_as_text
        + plays.tracks(shop.OF_QUOTED_CUSTOMER, advice=PLACEHOLDERS)
        + plays.refunds(shop.OF_QUOTED_CUSTOMER),
        customer=shop.QUOTED_CUSTOMER,
    ),
    _scenario("Aprovação", _waits_for_a_person),
    _scenario("Papéis", _keeps_to_the_role, ["visitante", "cliente", "ex-atendente"]),
    _scenario("Limite", _stops_a_stubborn_model, ROLES),
    _scenario("Erros legíveis", _explains_failures, ROLES),  # Last, as it ruins the databases.
    advisory(_close_the_desks),
]
