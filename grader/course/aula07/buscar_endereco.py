import re
from typing import Any

from grader.checking import (
    MISSING_AWAIT,
    Exercise,
    Mistake,
    criterion,
    expect,
    is_tool,
    methods,
    not_a_text,
    readable_error,
    show,
    show_arguments,
    unawaited_in_silence,
    use,
)

_UNKNOWN = {"cep": "99999-999"}
_NEW_CEP, _NEW_ADDRESS = "69005-123", "Rua Nova, Manaus"
_OWNS_UP = re.compile(r"erro|não|nenhum|inválid|desconhec|inexist|not |unknown|invalid", re.I)


@criterion("É uma ferramenta async", required=True)
def _is_async(tool: Any) -> None:
    if not (getattr(tool, "coroutine", None) or "_arun" in methods(type(tool))):
        raise Mistake(
            "A ferramenta foi escrita com `def` comum, e dentro dele não cabe `await`.",
            "Troque por `async def`. O `@tool` continua igual.",
        )


def _look_up(tool: Any, arguments: dict[str, str], demand: str = "") -> Any:
    with unawaited_in_silence():
        received = use(tool, arguments, demand)
    if not_a_text(received) == MISSING_AWAIT or "<coroutine" in str(received):
        raise Mistake(f"{show_arguments(arguments)}, recebi uma corrotina.", MISSING_AWAIT)
    return received


@criterion("Devolve o endereço")
def _finds(tool: Any) -> None:
    from unittest.mock import patch

    from grader.prontas import correios

    def find(cep: str, address: str, note: str = "") -> None:
        received = _look_up(tool, {"cep": cep})
        if address not in str(received):
            expect(received, address, show_arguments({"cep": cep}) + note)

    for cep, address in correios.ENDERECOS.items():
        find(cep, address)
    # A new CEP, which no cache holds. The table lists it, for an answer that looks there first.
    with (
        patch.dict(correios.ENDERECOS, {_NEW_CEP: "Rua Antiga, Manaus"}),
        patch.dict(correios._renamed, {_NEW_CEP: _NEW_ADDRESS}),
    ):
        note = ", cujo endereço só `consultar_cep` conhece, e só durante este teste"
        find(_NEW_CEP, _NEW_ADDRESS, note)


@criterion("Explica o CEP desconhecido", passive=True)
def _explains(tool: Any) -> None:
    from grader.prontas.correios import ENDERECOS

    received = _look_up(tool, _UNKNOWN, "Para esse CEP, o enunciado pede uma frase, com `return`.")
    readable_error(tool, _UNKNOWN)
    text = str(received)
    passes_for_an_address = any(each in text for each in ("None", *ENDERECOS.values()))
    if passes_for_an_address and not _OWNS_UP.search(text):
        raise Mistake(
            f"{show_arguments(_UNKNOWN)}, que `consultar_cep` não conhece, esperava um erro "
            f"legível e recebi {show(received)}."
        )


EXERCISE = Exercise(
    id="buscar_endereco",
    title="Consertar uma ferramenta async",
    starter='''
from langchain_core.tools import tool

from grader.prontas.correios import consultar_cep


@tool
def buscar_endereco(cep: str) -> str:
    """Informa a rua e a cidade de um CEP no formato 01310-100."""
    return consultar_cep(cep)
''',
    checks=[*is_tool("buscar_endereco", cep=str), _is_async, _finds, _explains],
    hints=[
        "`consultar_cep` é async: chamada sem `await`, devolve uma corrotina, e não o endereço.",
        "Só cabe `await` dentro de `async def`. Guarde o resultado e teste se ele `is None`.",
    ],
    why="O `await` vem antes do `if`, porque uma corrotina nunca é `None`: só o resultado dela diz "
    "se o CEP existe. Para o modelo nada muda, já que o esquema é o mesmo.",
)
