from typing import Any
from urllib.parse import quote

from grader.checking import (
    Crash,
    Exercise,
    Mistake,
    call,
    criterion,
    expect,
    is_function,
    listed,
    show,
)
from grader.course.aula11._serving import SERVER_SYMPTOMS, Served, built, request

_INDEX = "manuais://indice"
_MANUALS = {
    "fogão": "Gire o botão e aperte o acendedor.",
    "TV": "Ligue na tomada.\nEscolha o idioma.\n",
    "ferro de passar": "Use só água filtrada.",
    "pente": "",
}


def _address(name: str) -> str:
    return f"manuais://texto/{quote(name)}"


def _about(address: str) -> str:
    return f"Com os manuais {listed(_MANUALS)}, ao ler `{address}`"


def _request(server: Any, address: str) -> Served:
    """A reply, or a refusal that the answer meant."""
    served = request(server, "read_resource", address)
    if not isinstance(served.result, Exception):
        return served
    if str(served.result).startswith("Unknown resource"):
        offered = [each.uri for each in call(server.list_resources)]
        offered += [each.uri_template for each in call(server.list_resource_templates)]
        raise Mistake(
            f"{_about(address)}, o servidor não reconheceu o endereço. "
            + (f"Ele oferece {listed(offered)}." if offered else "Ele não tem nenhum recurso."),
            evidence=False,
        )
    crash = Crash(served.error or served.result, _about(address))
    if not crash.deliberate:
        raise crash
    return served


def _read(server: Any, address: str, note: str = "") -> str:
    served = _request(server, address)
    if isinstance(served.result, Exception):
        raise Crash(served.error, _about(address) + note)
    return "\n".join(getattr(each, "text", "") for each in served.result.contents)


@criterion("O índice traz os nomes, um por linha")
def _lists_the_names(builder: Any) -> None:
    text = _read(built(builder, dict(_MANUALS)), _INDEX)
    if sorted(text.strip().splitlines()) != sorted(_MANUALS):
        raise Mistake(f"{_about(_INDEX)}, esperava um nome por linha e recebi {show(text)}.")


@criterion("Entrega o texto de cada manual")
def _serves_each_text(builder: Any) -> None:
    server = built(builder, dict(_MANUALS))
    for name, text in _MANUALS.items():
        note = "" if text else " (o manual existe, e o texto dele é vazio)"
        expect(_read(server, _address(name), note), text, _about(_address(name)))


@criterion("Recusa um manual que não existe, dizendo quais existem")
def _refuses_the_unknown(builder: Any) -> None:
    from mcp import MCPError
    from mcp.server.mcpserver.exceptions import ResourceError

    address = _address("ferro")
    served = _request(built(builder, dict(_MANUALS)), address)
    if not isinstance(served.result, Exception):
        texts = [getattr(each, "text", "") for each in served.result.contents]
        raise Mistake(
            f"{_about(address)}, esperava uma recusa, e o cliente recebeu {show(texts[0])} como se "
            "fosse o texto do manual."
        )
    if missing := [name for name in _MANUALS if name not in str(served.result)]:
        hidden = not isinstance(served.error, ResourceError | MCPError)
        raise Mistake(
            f"{_about(address)}, a recusa chegou como {show(str(served.result))}, sem "
            f"{listed(missing)}.",
            f"Num recurso, o texto de um `{type(served.error).__name__}` fica no servidor. O de um "
            "`ResourceNotFoundError` chega ao cliente."
            if hidden
            else "",
        )


EXERCISE = Exercise(
    id="servidor_de_manuais",
    title="Recursos num servidor MCP",
    starter="""
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ResourceNotFoundError


def servidor_de_manuais(manuais):
    servidor = MCPServer("manuais", log_level=None)

    ...  # os dois recursos vêm aqui

    return servidor
""",
    checks=[is_function("manuais"), _lists_the_names, _serves_each_text, _refuses_the_unknown],
    symptoms={
        **SERVER_SYMPTOMS,
        r"Mismatch between URI parameters|has no URI template variables": (
            "Os parâmetros da função têm de ser os nomes que estão entre chaves no endereço."
        ),
    },
    hints=[
        "São duas funções, cada uma com o seu `@servidor.resource(...)`. Compare com o balcão.",
        'Em `"manuais://texto/{nome}"`, o trecho entre chaves chega à função no parâmetro `nome`.',
        "Se `nome not in manuais`, levante `ResourceNotFoundError` com uma frase que traga "
        '`", ".join(manuais)`.',
    ],
    why="Um endereço com chaves atende qualquer nome, e por isso o índice é necessário: é nele que "
    "o cliente descobre o que pedir. Uma recusa devolvida com `return` passaria por manual.",
)
