import sys
from dataclasses import replace
from typing import Any

from grader.checking import (
    Case,
    Check,
    Crash,
    Exercise,
    Mistake,
    alias,
    criterion,
    holds_message,
    is_function,
    is_tool,
    printed,
    returns,
    show,
    show_arguments,
)
from grader.course.aula11._serving import (
    SERVER_SYMPTOMS,
    Arguments,
    Served,
    built,
    on_served_tool,
    serve,
)

_TOOL = "calcular_parcela"
_RAISE_IT = "Para recusar, a ferramenta levanta `ToolError`: em vez de `return`, use `raise`."


def _purchase(total: float, times: int) -> Arguments:
    return {"total": total, "vezes": times}


def _expect_flagged(served: Served, context: str) -> None:
    from mcp.server.mcpserver.exceptions import ResourceError, ToolError

    if not served.result.is_error:
        raise Mistake(
            f"{context}, esperava uma recusa, e o cliente recebeu {show(served.text)} "
            "sem `is_error`.",
            _RAISE_IT if holds_message(served.text) else "",
        )
    if served.refused_by("Output"):
        raise Mistake(
            f"{context}, a ferramenta devolveu {show(served.refused_value)}, que não é do tipo "
            f"anotado depois de `->`. O cliente recebeu só {show(served.text)}.",
            _RAISE_IT if holds_message(served.refused_value) else "",
        )
    if served.error and not served.refused_by("Arguments"):
        crash = Crash(served.error, f"{context}, no lugar de uma frase sua")
        if not crash.deliberate:
            raise crash
        if not isinstance(served.error, ToolError | ResourceError):
            raise Mistake(
                f"{context}, a ferramenta levantou `{type(served.error).__name__}`, e o cliente "
                f"recebeu só {show(served.text)}.",
                "O servidor guarda para si o texto dessa exceção. O de um `ToolError` ele envia.",
            )
    said = served.text.removeprefix(f"Error executing tool {_TOOL}")
    if not holds_message(said.lower().replace("error", "").replace("erro", "")):
        raise Mistake(
            f"{context}, o erro chegou ao cliente sem nenhuma frase sua: {show(served.text)}."
        )


def _refuses(label: str, *inputs: Arguments) -> Check:
    @criterion(label)
    def check(builder: Any) -> None:
        server = built(builder)
        for arguments in inputs:
            _expect_flagged(serve(server, _TOOL, arguments), show_arguments(arguments))

    return check


@criterion("Não escreve em `stdout` ao montar o servidor")
def _keeps_stdout_clean(builder: Any) -> None:
    built(builder)
    if printed():
        alias(str(sys.stderr), "<stderr>")  # Printed by whoever forgets the `file=`.
        raise Mistake(
            f"Ao montar o servidor, seu código escreveu {show(printed().splitlines()[0])} em "
            "`stdout`, por onde o cliente espera receber só JSON.",
            "Mande esse texto para o outro canal: `print(..., file=sys.stderr)`.",
            evidence=False,
        )


EXERCISE = Exercise(
    id="servidor_do_crediario",
    title="Erros e avisos num servidor MCP",
    starter='''
import sys

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError


def servidor_do_crediario():
    servidor = MCPServer("crediario", log_level=None)
    print("Abrindo o crediário.")

    @servidor.tool()
    def calcular_parcela(total: float, vezes: int) -> float:
        """Calcula o valor de cada parcela de uma compra, de 1 a 12 vezes sem juros."""
        if vezes > 12:
            raise ValueError("Parcelamos de 1 a 12 vezes.")
        return total / vezes

    return servidor
''',
    checks=[
        is_function(),
        *on_served_tool(
            _TOOL,
            *is_tool(_TOOL, total=float, vezes=int),
            # Or a tool that refuses everything would earn the three criteria of real work.
            replace(
                returns("Continua calculando a parcela", Case(_purchase(250, 4), 62.5)),
                required=True,
            ),
            returns(
                "Aceita de 1 a 12 vezes",
                Case(_purchase(89.95, 1), 89.95),
                Case(_purchase(1000, 12), 83.333),
                passive=True,
            ),
        ),
        _refuses("Recusa mais de 12 vezes, com `is_error`", _purchase(600, 13), _purchase(90, 48)),
        _refuses("Recusa menos de 1 vez, com `is_error`", _purchase(600, 0), _purchase(90, -3)),
        _keeps_stdout_clean,
    ],
    symptoms=SERVER_SYMPTOMS,
    hints=[
        "O `print` aceita `file=sys.stderr`. E o que acontece com `vezes=0`?",
        "Lembre a aposta da biblioteca: qual das duas exceções levou a frase até o cliente?",
        "Levante `ToolError(...)`, com a sua frase, para `vezes < 1 or vezes > 12`.",
    ],
    why="`ToolError` diz ao servidor que a frase foi escrita para sair dele. Qualquer outra "
    "exceção passa por acidente, e o texto dela fica no log. O aviso vai para `stderr`, porque "
    "`stdout` é o canal das respostas.",
)
