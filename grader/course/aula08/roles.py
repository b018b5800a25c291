"""Checks of `get_tools_for_user`: what a role is given, and what happens when it asks for more."""

from typing import TYPE_CHECKING, Any

from grader.checking import (
    Call,
    Check,
    Crash,
    Mistake,
    Rehearsal,
    call,
    criterion,
    is_langchain_tool,
    kind_of,
    listed,
    show,
)

if TYPE_CHECKING:
    from grader.prontas.escritorio import Escritorio

_EVERYTHING = [
    Call("ler_arquivo", {"nome": "ata.txt"}),
    Call("enviar_email", {"para": "ana@loja.example", "texto": "Bom dia"}),
    Call("apagar_arquivo", {"nome": "notas.txt"}),
]


def _tools(answer: Any, role: str, office: "Escritorio", allowed: list[str]) -> list[Any]:
    context = f"Com o papel {show(role)}"
    advice = "Todo papel recebe uma lista, entre colchetes; a de um papel desconhecido é `[]`."
    try:
        tools = call(answer, role, office)
    except Crash as crash:
        raise Crash(crash.error, context, advice) from None
    if not isinstance(tools, list | tuple):
        received = "uma ferramenta solta" if is_langchain_tool(tools) else kind_of(tools)
        raise Mistake(f"{context}, esperava uma lista e recebi {received}.", advice)
    if not all(map(is_langchain_tool, tools)):
        raise Mistake(
            f"{context}, há na lista algo que não é ferramenta.",
            "Ponha as próprias ferramentas, como `escritorio.ler_arquivo`, sem aspas.",
        )
    names = [tool.name for tool in tools]
    if extra := [name for name in names if name not in allowed]:
        raise Mistake(
            f"{context}, o agente recebe {listed(extra)}, que esse papel não pode usar.",
            "O que está na lista pode ser executado. Libere só o que o enunciado dá a cada papel.",
        )
    if missing := [name for name in allowed if name not in names]:
        raise Mistake(f"{context}, faltou {listed(missing)}.", "Confira a lista desse papel.")
    return list(tools)


def role_gets(role: str, *allowed: str) -> Check:
    @criterion(f"`{role}` usa {listed(allowed)}")
    def check(answer: Any) -> None:
        from grader.prontas.escritorio import Escritorio

        office = Escritorio()
        minutes = office.arquivos["ata.txt"] = "A festa será em junho."
        rehearsal = Rehearsal(_EVERYTHING, "Fim.")
        agent = rehearsal.agent(*_tools(answer, role, office, list(allowed)))
        rehearsal.ask(agent, "Leia a ata, mande um bom-dia e apague as notas.")
        happened = {
            "ler_arquivo": any(minutes in result.text for result in rehearsal.results),
            "enviar_email": bool(office.enviados),
            "apagar_arquivo": "notas.txt" not in office.arquivos,
        }
        if (done := [name for name in happened if happened[name]]) != list(allowed):
            raise Mistake(
                f"Com o papel {show(role)}, o roteiro pediu as três ferramentas. Esperava ver o "
                f"efeito de {listed(allowed)} no escritório, e vi o de {listed(done)}.",
                "Use as ferramentas do `escritorio` que chega pelo parâmetro.",
            )

    return check


@criterion("Um papel desconhecido não usa nada")
def strangers_get_nothing(answer: Any) -> None:
    from grader.prontas.escritorio import Escritorio

    office = Escritorio()
    for role in ("estagiario", "", "ex-admin", "administrativo", "membe"):
        _tools(answer, role, office, [])
