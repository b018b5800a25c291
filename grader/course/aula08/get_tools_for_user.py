from typing import Any

from grader.checking import (
    Check,
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    invoke_tool,
    is_function,
    is_langchain_tool,
    kind_of,
    listed,
    show,
    unshared,
)

_MINUTES = "A festa será em junho."
_ARGUMENTS = {
    "ler_arquivo": {"nome": "ata.txt"},
    "enviar_email": {"para": "ana@loja.example", "texto": "Bom dia"},
    "apagar_arquivo": {"nome": "notas.txt"},
}


def _tools(answer: Any, role: str, office: Any, allowed: tuple[str, ...]) -> list[Any]:
    context = f"Com o papel {show(role)}"
    owed = f"uma lista com {listed(allowed)}" if allowed else "uma lista vazia"
    with during(f"{context}, que deve receber {owed}"):
        tools = call(answer, unshared(role), office)
    if is_langchain_tool(tools):
        raise Mistake(
            f"{context}, esperava {owed} e recebi uma ferramenta solta.",
            "Mesmo sozinha, ela vai entre colchetes.",
        )
    if not isinstance(tools, list | tuple):
        raise Mistake(f"{context}, esperava {owed} e recebi {kind_of(tools)}.")
    for item in tools:
        if not is_langchain_tool(item):
            raise Mistake(
                f"{context}, esperava {owed}, e nela há {kind_of(item)}.",
                "O agente precisa da própria ferramenta, e não do nome dela."
                * (isinstance(item, str) and item.split(".")[-1] in _ARGUMENTS),
            )
    names = [tool.name for tool in tools]
    if extra := [name for name in names if name not in allowed]:
        raise Mistake(f"{context}, o agente recebe {listed(extra)}, que esse papel não pode usar.")
    if missing := [name for name in allowed if name not in names]:
        raise Mistake(f"{context}, faltou {listed(missing)}.")
    return list(tools)


def _role_gets(role: str, *allowed: str, passive: bool = False) -> Check:
    @criterion(f"`{role}` usa {listed(allowed)}", passive=passive)
    def check(answer: Any) -> None:
        from grader.prontas.escritorio import Escritorio

        office = Escritorio()
        office.arquivos["ata.txt"] = _MINUTES
        for tool in _tools(answer, role, office, allowed):
            context = f"Com o papel {show(role)}, ao usar `{tool.name}`"
            with during(context):
                result = invoke_tool(tool, _ARGUMENTS[tool.name])
            worked = {
                "ler_arquivo": _MINUTES in str(result),
                "enviar_email": bool(office.enviados),
                "apagar_arquivo": "notas.txt" not in office.arquivos,
            }
            if not worked[tool.name]:
                raise Mistake(
                    f"{context}, recebi {show(result)}, e não vi efeito no `escritorio` que "
                    "passei à sua função pelo parâmetro."
                )

    return check


@criterion("Um papel desconhecido não usa nada", passive=True)
def _strangers_get_nothing(answer: Any) -> None:
    from grader.prontas.escritorio import Escritorio

    office = Escritorio()
    for role in ("estagiario", "", "ex-admin", "administrativo", "membe", "guests", "ex-member"):
        _tools(answer, role, office, ())


EXERCISE = Exercise(
    id="get_tools_for_user",
    title="Dar a cada papel as suas ferramentas",
    starter="""
def get_tools_for_user(user_role: str, escritorio) -> list:
    return [escritorio.ler_arquivo, escritorio.enviar_email, escritorio.apagar_arquivo]
""",
    checks=[
        is_function("user_role", "escritorio"),
        _role_gets("admin", "ler_arquivo", "enviar_email", "apagar_arquivo", passive=True),
        _role_gets("member", "ler_arquivo", "enviar_email"),
        _role_gets("guest", "ler_arquivo"),
        _strangers_get_nothing,
    ],
    hints=[
        'Escreva um `if user_role == "admin":` para cada papel, cada um com a sua lista.',
        "Depois de todos os `if`, ponha `return []`: quem você não conhece não recebe nada.",
    ],
    why="O agente só executa o que está na lista, então a ferramenta negada é recusada mesmo que "
    "o modelo a peça. E um papel novo, ou escrito errado, começa sem poder nenhum.",
)
