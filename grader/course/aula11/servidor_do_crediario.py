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
_RAISE_IT = "O que o servidor transforma em `isError` é a exceção: em vez de `return`, use `raise`."


def _purchase(total: float, times: int) -> Arguments:
    return {"total": total, "vezes": times}


def _expect_flagged(served: Served, context: str) -> None:
    if not served.result.isError:
        raise Mistake(
            f"{context}, esperava uma recusa, e o cliente recebeu {show(served.text)} "
            "sem `isError`.",
            _RAISE_IT if holds_message(served.text) else "",
        )
    if served.refused_by("Output"):
        raise Mistake(
            f"{context}, a ferramenta devolveu {show(served.refused_value)}, que não é do tipo "
            "anotado depois de `->`. O cliente recebeu uma reclamação do Pydantic sobre isso.",
            _RAISE_IT if holds_message(served.refused_value) else "",
        )
    if served.error and not served.refused_by("Arguments"):
        crash = Crash(served.error, f"{context}, no lugar de uma frase sua")
        if not crash.deliberate:
            raise crash
    said = str(served.error or served.text)
    if not holds_message(said.lower().replace("error", "").replace("erro", "")):
        raise Mistake(f"{context}, o erro chegou ao cliente sem nenhuma frase sua: {show(said)}.")


def _refuses(label: str, *inputs: Arguments) -> Check:
    @criterion(label)
    def check(builder: Any) -> None:
        server = built(builder)
        for arguments in inputs:
            _expect_flagged(serve(server, _TOOL, arguments), show_arguments(arguments))

    return check


def _expect_silence(context: str) -> None:
    if printed():
        alias(str(sys.stderr), "<stderr>")  # Printed by whoever forgets the `file=`.
        raise Mistake(
            f"{context}, seu código escreveu {show(printed().splitlines()[0])} em `stdout`, "
            "por onde o cliente espera receber só JSON.",
            "Mande esse texto para o outro canal: `print(..., file=sys.stderr)`.",
            evidence=False,
        )


@criterion("Não escreve em `stdout`")
def _keeps_stdout_clean(builder: Any) -> None:
    server = built(builder)
    _expect_silence("Ao montar o servidor")
    for arguments in (_purchase(250, 4), _purchase(600, 13), _purchase(600, 0)):
        serve(server, _TOOL, arguments)
        _expect_silence(show_arguments(arguments))


EXERCISE = Exercise(
    id="servidor_do_crediario",
    title="Erros e avisos num servidor MCP",
    starter='''
import sys

from mcp.server.fastmcp import FastMCP


def servidor_do_crediario():
    servidor = FastMCP("crediario", log_level="WARNING")

    @servidor.tool()
    def calcular_parcela(total: float, vezes: int) -> float:
        """Calcula o valor de cada parcela de uma compra, de 1 a 12 vezes sem juros."""
        print("Calculando a parcela de", total)
        if vezes > 12:
            return "Erro: parcelamos de 1 a 12 vezes."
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
        _refuses("Recusa mais de 12 vezes, com `isError`", _purchase(600, 13), _purchase(90, 48)),
        _refuses("Recusa menos de 1 vez, com `isError`", _purchase(600, 0), _purchase(90, -3)),
        _keeps_stdout_clean,
    ],
    symptoms={
        **SERVER_SYMPTOMS,
        r"must derive from BaseException": (
            "`raise` recebe uma exceção, e a frase vai dentro dela: `ValueError(...)`."
        ),
    },
    hints=[
        "O `print` aceita `file=sys.stderr`, como no programa que você gravou em arquivo.",
        "Veja como `localizar_livro` recusa um título. E o que acontece com `vezes=0`?",
        "Troque o `return` do erro por `raise ValueError(...)`, para `vezes < 1 or vezes > 12`.",
    ],
    why="Com `raise`, o cliente recebe a frase marcada como erro, e o `-> float` continua sendo "
    "verdade. O aviso vai para `stderr`, porque `stdout` é o canal das respostas.",
)
